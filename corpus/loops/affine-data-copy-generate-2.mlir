module {
  func.func @main(%arg0: index, %arg1: memref<5x4xi32>) {
    %c4_i32 = arith.constant 4 : i32
    %c7_i64 = arith.constant 7 : i64
    %c3_i64 = arith.constant 3 : i64
    affine.for %arg2 = 0 to %arg0 {
      affine.for %arg3 = affine_map<()[s0] -> (s0 + 1)>()[%arg0] to 4 {
        affine.for %arg4 = 3 to affine_map<(d0)[s0] -> (d0 + s0 + 1)>(%arg3)[%arg0] {
          %2 = arith.index_cast %arg2 : index to i32
          affine.store %2, %arg1[%arg2, %arg3] : memref<5x4xi32>
          %3 = arith.index_cast %arg3 : index to i64
          %4 = arith.cmpi ult, %c3_i64, %3 : i64
          %5 = arith.select %4, %c3_i64, %3 : i64
          %6 = arith.xori %5, %c7_i64 : i64
          %7 = arith.trunci %6 : i64 to i32
          affine.store %7, %arg1[%arg2, %arg3] : memref<5x4xi32>
        }
        %0 = affine.load %arg1[%arg2, %arg3] : memref<5x4xi32>
        %1 = arith.addi %0, %c4_i32 : i32
        affine.store %1, %arg1[%arg2, %arg3] : memref<5x4xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
