// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: uninitialised memory; with aliases
// OPEN: miscompile: affine-data-copy-generate: wrong stores; with aliases
// OPEN: miscompile: affine-data-copy-generate: wrong stores; with non-affine accesses
// OPEN: miscompile: affine-data-copy-generate: uninitialised memory; with non-affine accesses
// OPEN: miscompile: affine-data-copy-generate: use-after-free; with non-affine accesses
// OPEN: miscompile: affine-data-copy-generate: use-after-free; with aliases
// OPEN: miscompile: affine-data-copy-generate: out-of-bounds; with aliases
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: generateCopy discards the failure of replaceAllMemRefUsesWith, so the stores stay on the original buffer and the copy-out then overwrites them.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/217538
// FIX: https://github.com/llvm/llvm-project/pull/217833 (proposed, partial)
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with aliases
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with carried values
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with non-affine accesses
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: argument 0[0, 0, 0] should be 3, but is uninitialised
//   argument 0: memref<8x1x5xf32> = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, ...]
//   argument 1: f32 = 3

module {
  func.func @main(%arg0: memref<8x1x5xf32>, %arg1: f32) {
    affine.store %arg1, %arg0[0, 0, 0] : memref<8x1x5xf32>
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2]] : memref<8x1x5xf32> into memref<40xf32>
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
