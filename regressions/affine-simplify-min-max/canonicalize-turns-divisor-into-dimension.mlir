// RUN: loopfuzz repro %s
// OPEN: invalid-ir: does not parse back: non-affine expression right operand of floordiv has to be either a constant or symbolic
// OPEN: invalid-ir: does not parse back: non-affine expression right operand of ceildiv has to be either a constant or symbolic
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: legalizeDemotedDims turns a symbol that is bound to an induction variable into a dimension even where it is a divisor, which the parser rejects. The verifier of affine.min accepts that input.
//
// affine-simplify-min-max must leave IR that verifies, prints and parses back.
//
// The output does not parse back: line 4: non-affine expression: right operand of floordiv has to be either a constant or symbolic
// module {
//   func.func @main(%arg0: memref<i32>, %arg1: index) {
//     affine.for %arg2 = 0 to 2 {
//       %0 = affine.min affine_map<(d0)[s0] -> (s0 floordiv d0, 0)>(%arg2)[%arg1]
//       %1 = arith.index_cast %0 : index to i32
//       affine.store %1, %arg0[] : memref<i32>
//     }
//     return
//   }
// }

module {
  func.func @main(%arg0: memref<i32>, %arg1: index) {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.min affine_map<(d0)[s0] -> (d0 floordiv s0, 0)>(%arg1)[%arg2]
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %arg0[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-min-max))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
