// RUN: loopfuzz repro %s
// OPEN: invalid-ir: expand-strided-metadata: the result type does not fit the sizes, strides or offset
// ON 22: passes
// ON 23: passes
// ON 24: open
// SIGNATURES: 2
// CAUSE: The reinterpret_cast that replaces an expand_shape gets a static stride from a constant size, but keeps the old result type with its dynamic stride.
//
// expand-strided-metadata must leave IR that verifies, prints and parses back.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// expected result type with stride = 4 instead of dynamic in dim = 2

module {
  func.func @main(%arg0: memref<2x8xi32>, %arg1: index) -> memref<?x1x2x?xi32> {
    %cast = memref.cast %arg0 : memref<2x8xi32> to memref<?x?xi32>
    %c4 = arith.constant 4 : index
    %expand_shape = memref.expand_shape %cast [[0, 1], [2, 3]] output_shape [%arg1, 1, 2, %c4] : memref<?x?xi32> into memref<?x1x2x?xi32>
    return %expand_shape : memref<?x1x2x?xi32>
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
