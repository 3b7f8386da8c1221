module {
  func.func @main(%arg0: memref<6xi64>, %arg1: index, %arg2: memref<5x5xi64>) -> i64 {
    %c8_i64 = arith.constant 8 : i64
    %c5_i64 = arith.constant 5 : i64
    %c0_i64 = arith.constant 0 : i64
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %0 = memref.load %arg0[%arg1] : memref<6xi64>
    %alloc = memref.alloc() : memref<5x5xi64>
    memref.copy %arg2, %alloc : memref<5x5xi64> to memref<5x5xi64>
    %alloc_0 = memref.alloc() : memref<5x5xi64>
    %c1_i64 = arith.constant 1 : i64
    scf.for %arg3 = %c0_i64 to %c5_i64 step %c1_i64  : i64 {
      scf.for %arg4 = %c0 to %c5 step %c1 {
        %7 = arith.index_cast %arg3 : i64 to index
        %8 = arith.index_cast %arg3 : i64 to index
        %9 = affine.apply affine_map<(d0, d1) -> (d0 * 7 + d1)>(%8, %arg4)
        %10 = arith.index_cast %9 : index to i64
        %11 = arith.addi %10, %0 : i64
        memref.store %11, %alloc_0[%7, %arg4] : memref<5x5xi64>
      }
    }
    scf.parallel (%arg3, %arg4) = (%arg1, %arg1) to (%c4, %c4) step (%c1, %c1) {
      %7 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg4)
      memref.store %c8_i64, %alloc[%arg3, %7] : memref<5x5xi64>
      scf.reduce 
    }
    scf.parallel (%arg3, %arg4) = (%arg1, %arg1) to (%c4, %c4) step (%c1, %c1) {
      %7 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
      %8 = memref.load %alloc_0[%7, %arg4] : memref<5x5xi64>
      %9 = arith.addi %arg3, %c1 : index
      %10 = memref.load %alloc_0[%9, %arg4] : memref<5x5xi64>
      %11 = arith.muli %8, %10 : i64
      %12 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
      memref.store %11, %alloc_0[%12, %arg4] : memref<5x5xi64>
      scf.reduce 
    }
    %c3 = arith.constant 3 : index
    %1 = memref.load %alloc[%c3, %c0] : memref<5x5xi64>
    %2 = arith.addi %0, %1 : i64
    memref.store %2, %alloc[%c3, %c0] : memref<5x5xi64>
    %3 = memref.load %alloc[%c0, %c0] : memref<5x5xi64>
    %4 = arith.index_cast %3 : i64 to index
    %5 = affine.apply affine_map<()[s0] -> (s0 mod 5)>()[%4]
    %6 = memref.load %alloc_0[%5, %c1] : memref<5x5xi64>
    return %6 : i64
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-normalize{promote-single-iter=true}),func.func(scf-parallel-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
