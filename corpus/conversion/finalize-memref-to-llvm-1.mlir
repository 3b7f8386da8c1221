module {
  func.func @main(%arg0: memref<1xi32>, %arg1: i32) {
    %c3_i32 = arith.constant 3 : i32
    %c1 = arith.constant 1 : index
    %alloca = memref.alloca() : memref<1xindex>
    affine.store %c1, %alloca[0] : memref<1xindex>
    %reshape = memref.reshape %arg0(%alloca) : (memref<1xi32>, memref<1xindex>) -> memref<?xi32>
    affine.store %arg1, %reshape[0] : memref<?xi32>
    affine.for %arg2 = 0 to 1 {
      %0 = affine.load %reshape[%arg2] : memref<?xi32>
      %1 = arith.muli %0, %c3_i32 : i32
      %2 = arith.xori %arg1, %1 : i32
      affine.store %2, %reshape[%arg2] : memref<?xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(finalize-memref-to-llvm{index-bitwidth=64 use-aligned-alloc=true use-generic-functions=true})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
