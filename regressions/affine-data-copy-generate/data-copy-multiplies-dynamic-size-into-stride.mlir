// RUN: loopfuzz repro %s
// OPEN: crash: signed-integer-overflow in getMultiLevelStrides
// OPEN: miscompile: affine-data-copy-generate: wrong values; under generate-dma
// OPEN: miscompile: affine-data-copy-generate: wrong values; with carried values
// OPEN: miscompile: affine-data-copy-generate: wrong stores; with mod or division
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: getMultiLevelStrides takes the marker of a dynamic size for a size, so the stride overflows, or a DMA that needs a stride gets none.
//
// affine-data-copy-generate must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:1830: UndefinedBehaviorSanitizer: Signed integer overflow: -9223372036854775808 * 2 cannot be represented in type 'int64_t' (aka 'long')
//   #0 handleIntegerOverflowImpl
//   #1 __ubsan_handle_mul_overflow_abort
//   #2 getMultiLevelStrides mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:1830
//   #3 generateCopy mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2130
//   #4 affine::affineDataCopyGenerate mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2458
//   #5 affine::affineDataCopyGenerate mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2471
//   #6 AffineDataCopyGeneration::runOnBlock mlir/lib/Dialect/Affine/Transforms/AffineDataCopyGeneration.cpp:196
//   #7 AffineDataCopyGeneration::runOnOperation mlir/lib/Dialect/Affine/Transforms/AffineDataCopyGeneration.cpp:215

module {
  func.func @main(%arg0: memref<2x2x?xi32>) {
    %0 = affine.load %arg0[0, 0, 0] : memref<2x2x?xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate{generate-dma=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
