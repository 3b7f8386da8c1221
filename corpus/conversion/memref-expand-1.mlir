module {
  func.func @main(%arg0: memref<3xi16>) -> i16 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %alloca = memref.alloca() : memref<2xindex>
    affine.store %c3, %alloca[0] : memref<2xindex>
    affine.store %c1, %alloca[1] : memref<2xindex>
    %reshape = memref.reshape %arg0(%alloca) : (memref<3xi16>, memref<2xindex>) -> memref<?x1xi16>
    %dim = memref.dim %reshape, %c0 : memref<?x1xi16>
    %0 = arith.index_cast %dim : index to i16
    affine.store %0, %reshape[0, 0] : memref<?x1xi16>
    %1 = affine.load %reshape[0, 0] : memref<?x1xi16>
    return %1 : i16
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(memref-expand))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
