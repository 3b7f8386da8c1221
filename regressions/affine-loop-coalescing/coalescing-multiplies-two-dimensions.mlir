// RUN: loopfuzz repro %s
// OPEN: invalid-ir: does not parse back: non-affine expression at least one of the multiply operands has to be either a constant or symbolic
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: getProductOfIndexes multiplies trip counts as symbols and composes their maps. If two depend on dimensions, the product is not affine, and the parser rejects it.
//
// affine-loop-coalescing must leave IR that verifies, prints and parses back.
//
// The output does not parse back: line 23: non-affine expression: at least one of the multiply operands has to be either a constant or symbolic
// module {
//   func.func @main(%arg0: index, %arg1: index, %arg2: index) {
//     %0 = affine.apply affine_map<()[s0, s1, s2] -> ((-s0 + s1) ceildiv s2)>()[%arg0, %arg1, %arg2]
//     %c0 = arith.constant 0 : index
//     %c1 = arith.constant 1 : index
//     %1 = affine.apply affine_map<()[s0, s1] -> ((-s0 + s1) ceildiv s1)>()[%arg0, %arg1]
//     %c0_0 = arith.constant 0 : index
//     %c1_1 = arith.constant 1 : index
//     %2 = affine.apply affine_map<()[s0, s1, s2] -> ((-s0 + s1) ceildiv s2)>()[%arg0, %arg1, %arg2]
//     %3 = affine.apply affine_map<()[s0, s1, s2] -> (((-s0 + s1) ceildiv s2) * ((-s0 + s1) ceildiv s1))>()[%arg0, %arg1, %arg2]
//     scf.for %arg3 = %c0 to %3 step %c1 {
//       %4:2 = affine.delinearize_index %arg3 into (%0, %1) : index, index
//       %5 = affine.apply affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>(%4#1)[%arg0, %arg1]

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index) {
    scf.for %arg3 = %arg0 to %arg1 step %arg2 {
      scf.for %arg4 = %arg0 to %arg1 step %arg1 {
        %0 = affine.apply affine_map<(d0) -> (d0)>(%arg4)
        scf.for %arg5 = %arg1 to %arg3 step %arg0 {
          scf.for %arg6 = %arg1 to %0 step %arg0 {
          }
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
