// RUN: loopfuzz repro %s
// OPEN: nondeterministic: affine-data-copy-generate: output varies
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: AffineDataCopyGeneration::runOnOperation promotes the copy nests in the order of a DenseSet of pointers, so the order of the new constants varies between runs.
//
// affine-data-copy-generate must give this input the same output every time.
//
// Two runs differ at line 3 of the output:
//     %c0 = arith.constant 0 : index
//     %c1 = arith.constant 1 : index

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: i32) {
    affine.store %arg2, %arg0[0] : memref<2xi32>
    %0 = affine.load %arg1[1] : memref<2xi32>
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
