module {
  func.func @main(%arg0: memref<10xi64>, %arg1: memref<10x?xi64>, %arg2: index, %arg3: memref<?xi64>) -> i64 {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c1_i64 = arith.constant 1 : i64
    memref.store %c1_i64, %arg0[%c2] : memref<10xi64>
    %0 = affine.vector_load %arg0[symbol(%arg2) + 1] : memref<10xi64>, vector<2xi64>
    vector.transfer_write %0, %arg1[%c3, %c0] : vector<2xi64>, memref<10x?xi64>
    %1 = affine.load %arg3[2] : memref<?xi64>
    %2 = vector.broadcast %1 : i64 to vector<2xi64>
    %3 = vector.extract %2[0] : i64 from vector<2xi64>
    affine.vector_store %2, %arg1[0, 2] : memref<10x?xi64>, vector<2xi64>
    return %3 : i64
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(flatten-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
