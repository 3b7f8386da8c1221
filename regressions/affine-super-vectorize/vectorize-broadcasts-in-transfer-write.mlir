// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-super-vectorize: should not have broadcast dimensions
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: vectorizeAffineStore turns a store that is invariant in a vectorized loop into a transfer_write with broadcast dimensions, which the verifier forbids.
//
// affine-super-vectorize must leave IR that verifies, prints and parses back.
//
// 'vector.transfer_write' op should not have broadcast dimensions

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 3 to 2 {
        affine.store %arg1, %arg0[] : memref<i32>
      }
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
