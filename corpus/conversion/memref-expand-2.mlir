module {
  func.func @main(%arg0: memref<2xi64>, %arg1: index) -> (index, i64) {
    %c7 = arith.constant 7 : index
    %c4_i64 = arith.constant 4 : i64
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %alloca = memref.alloca() : memref<2xindex>
    affine.store %c1, %alloca[0] : memref<2xindex>
    affine.store %c2, %alloca[1] : memref<2xindex>
    %reshape = memref.reshape %arg0(%alloca) : (memref<2xi64>, memref<2xindex>) -> memref<?x2xi64>
    %0 = affine.load %reshape[0, 0] : memref<?x2xi64>
    %1 = arith.addi %c4_i64, %0 : i64
    affine.store %1, %reshape[0, 0] : memref<?x2xi64>
    %2 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg1]
    %3 = affine.load %reshape[0, symbol(%c1)] : memref<?x2xi64>
    %4 = arith.minsi %c1, %c1 : index
    %5 = arith.shrsi %4, %c7 : index
    return %2, %3 : index, i64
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
