// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-unroll-jam: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: loopUnrollJamByFactor remaps an inner loop's init, the outer index, to the shifted index that it last created, which is inside that inner loop.
//
// affine-loop-unroll-jam must leave IR that verifies, prints and parses back.
//
// operand #1 does not dominate this use

module {
  func.func @main(%arg0: memref<i32>, %arg1: index) {
    affine.for %arg2 = 0 to 4 {
      %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg2) -> (index) {
        %1 = affine.load %arg0[] : memref<i32>
        affine.yield %arg1 : index
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll-jam))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
