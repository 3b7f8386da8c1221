// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-super-vectorize: out-of-bounds
// ON 22: passes
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: vectorizeAffineLoad marks the transfer as in bounds if the vector fits the memref's size, without looking at where it starts.
//
// affine-super-vectorize must keep what this input computes.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// @main: after the pass, 'vector.transfer_read' at line 4 accesses [4] of a memref with sizes [4]
//   argument 0: memref<4xi32> = [1, 2, 3, 4]

module {
  func.func @main(%arg0: memref<4xi32>) {
    affine.for %arg1 = 1 to 2 {
      %0 = affine.load %arg0[%arg1] : memref<4xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
