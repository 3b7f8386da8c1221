// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-fusion: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: sinkSequentialLoops checks only memory dependences, so it moves a loop above the one whose induction variable its bound uses.
//
// affine-loop-fusion must leave IR that verifies, prints and parses back.
//
// operand #0 does not dominate this use

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to affine_map<(d0) -> (d0 + 1)>(%arg2) {
        affine.store %arg1, %arg0[%arg3] : memref<2xi32>
      }
    }
    affine.for %arg2 = 0 to 2 {
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
