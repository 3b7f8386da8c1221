module {
  memref.global @global0 : memref<4xi8> = dense<[-1, 2, -5, -8]>
  func.func @main(%arg0: index) -> i8 {
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @global0 : memref<4xi8>
    %alloc = memref.alloc() : memref<4xi8>
    memref.copy %0, %alloc : memref<4xi8> to memref<4xi8>
    %1 = affine.apply affine_map<()[s0] -> (s0 mod 5 + 1)>()[%arg0]
    %2 = memref.realloc %alloc(%1) : memref<4xi8> to memref<?xi8>
    %dim = memref.dim %2, %c0 : memref<?xi8>
    %3 = arith.index_cast %dim : index to i8
    affine.store %3, %2[0] : memref<?xi8>
    %4 = affine.load %2[0] : memref<?xi8>
    memref.dealloc %2 : memref<?xi8>
    return %4 : i8
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-realloc{emit-deallocs=false}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
