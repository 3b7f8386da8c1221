// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-super-vectorize: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: vectorizeConstant puts the vector constant in the innermost vectorized loop, but registers it for all later uses, including those after that loop.
//
// affine-super-vectorize must leave IR that verifies, prints and parses back.
//
// operand #1 does not dominate this use

module {
  func.func @main(%arg0: i32) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        %1 = arith.addi %arg0, %c0_i32 : i32
      }
      %0 = arith.addi %arg0, %c0_i32 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,4}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
