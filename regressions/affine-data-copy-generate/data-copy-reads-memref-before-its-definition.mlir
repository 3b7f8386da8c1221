// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-data-copy-generate: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The copy into the fast buffer is placed at the start of the copied range, above the op that defines the memref.
//
// affine-data-copy-generate must leave IR that verifies, prints and parses back.
//
// operand #0 does not dominate this use

module {
  func.func @main(%arg0: memref<1xi32>, %arg1: i32, %arg2: memref<i32>) {
    affine.store %arg1, %arg2[] : memref<i32>
    %reshape = memref.reshape %arg0(%arg0) : (memref<1xi32>, memref<1xi32>) -> memref<1xi32>
    %0 = affine.load %reshape[0] : memref<1xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
