module {
  func.func @main(%arg0: index, %arg1: memref<8x6xi8>, %arg2: memref<6xi8, 1>) {
    %c3_i8 = arith.constant 3 : i8
    %c-1 = arith.constant -1 : index
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    %c0_i8 = arith.constant 0 : i8
    %c-1_i8 = arith.constant -1 : i8
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %c-5_i64 = arith.constant -5 : i64
    %c-4 = arith.constant -4 : index
    affine.if affine_set<()[s0] : (-(s0 + s0 - 3 + 3) + 3 >= 0)>()[%arg0] {
      %0 = arith.index_cast %c-4 : index to i64
      %1 = arith.cmpi slt, %0, %c-5_i64 : i64
      %2 = arith.extui %1 : i1 to i8
      affine.store %2, %arg1[3, 0] : memref<8x6xi8>
    } else {
      affine.for %arg3 = 0 to 4 {
        affine.for %arg4 = -2 to 2 {
          %c1 = arith.constant 1 : index
          %0 = scf.for %arg5 = %c0 to %c3 step %c1 iter_args(%arg6 = %c0) -> (index) {
            %9 = arith.extsi %c-1_i8 : i8 to i16
            %10 = arith.trunci %9 : i16 to i8
            %c1_i8 = arith.constant 1 : i8
            %11 = arith.shrsi %10, %c1_i8 : i8
            %12 = arith.cmpi sgt, %11, %11 : i8
            %13 = arith.select %12, %11, %c0_i8 : i8
            %14 = arith.muli %13, %10 : i8
            %c4_0 = arith.constant 4 : index
            %15 = arith.addi %arg4, %c4_0 : index
            %16 = memref.load %arg1[%15, %arg5] : memref<8x6xi8>
            %17 = arith.index_cast %16 : i8 to index
            %18 = arith.muli %17, %c3 : index
            %19 = arith.xori %17, %18 : index
            %20 = arith.muli %arg6, %c3 : index
            %21 = arith.addi %20, %19 : index
            %22 = arith.addi %arg4, %c2 : index
            %23 = arith.addi %arg5, %c2 : index
            %24 = memref.load %arg1[%22, %23] : memref<8x6xi8>
            %c3_i8_1 = arith.constant 3 : i8
            %25 = arith.muli %24, %c3_i8_1 : i8
            %26 = arith.muli %25, %14 : i8
            %27 = arith.addi %arg4, %c2 : index
            %28 = affine.apply affine_map<(d0) -> (d0 + 2)>(%arg5)
            memref.store %26, %arg1[%27, %28] : memref<8x6xi8>
            scf.yield %21 : index
          }
          affine.for %arg5 = 0 to 3 {
            %9 = arith.addi %arg4, %c4 : index
            %10 = arith.muli %arg5, %c-1 : index
            %11 = arith.addi %10, %c4 : index
            %12 = memref.load %arg1[%9, %11] : memref<8x6xi8>
            %13 = arith.muli %12, %c3_i8 : i8
            %14 = arith.subi %12, %13 : i8
            %15 = affine.apply affine_map<(d0) -> (-d0 + 2)>(%arg4)
            memref.store %14, %arg1[%15, %arg5] : memref<8x6xi8>
          }
          %1 = affine.apply affine_map<(d0) -> (-d0 + 3)>(%arg3)
          %2 = arith.addi %arg4, %c3 : index
          %3 = memref.load %arg1[%1, %2] : memref<8x6xi8>
          %4 = arith.index_cast %0 : index to i8
          %5 = arith.subi %4, %3 : i8
          %6 = arith.muli %c-1, %arg3 : index
          %7 = arith.addi %c3, %6 : index
          %8 = arith.addi %arg4, %c3 : index
          memref.store %5, %arg1[%7, %8] : memref<8x6xi8>
        }
      }
    }
    affine.for %arg3 = 0 to 4 {
      %0 = affine.load %arg2[%arg3] : memref<6xi8, 1>
      affine.store %0, %arg2[%arg3] : memref<6xi8, 1>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-invariant-code-motion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
