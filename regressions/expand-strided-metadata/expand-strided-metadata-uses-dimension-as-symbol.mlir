// RUN: loopfuzz repro %s
// OPEN: invalid-ir: expand-strided-metadata: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: resolveSubviewStridedMetadata passes all offsets to affine.apply as symbols, although one may depend on an induction variable.
//
// expand-strided-metadata must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: i32, %arg2: index, %arg3: index, %arg4: index, %arg5: memref<i32>) {
    %reinterpret_cast = memref.reinterpret_cast %arg5 to offset: [%arg2], sizes: [%arg3, %arg4], strides: [%arg2, %arg2] : memref<i32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
    affine.for %arg6 = 0 to 1 {
      %subview = memref.subview %reinterpret_cast[0, %arg6] [1, 2] [1, 1] : memref<?x?xi32, strided<[?, ?], offset: ?>> to memref<1x2xi32, strided<[?, ?], offset: ?>>
      %subview_0 = memref.subview %subview[0, %arg2] [1, 1] [1, %arg2] : memref<1x2xi32, strided<[?, ?], offset: ?>> to memref<1xi32, strided<[?], offset: ?>>
      affine.store %arg1, %subview_0[0] : memref<1xi32, strided<[?], offset: ?>>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-strided-metadata))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
