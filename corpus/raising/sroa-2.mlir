module {
  func.func @main(%arg0: i64, %arg1: index) -> i64 {
    %c4 = arith.constant 4 : index
    %c3_i64 = arith.constant 3 : i64
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca() : memref<3xi64>
    memref.store %arg0, %alloca[%c0] : memref<3xi64>
    memref.store %arg0, %alloca[%c1] : memref<3xi64>
    memref.store %arg0, %alloca[%c2] : memref<3xi64>
    scf.execute_region {
      %1 = arith.cmpi uge, %arg1, %c2 : index
      cf.cond_br %1, ^bb4(%c3 : index), ^bb1(%c3 : index)
    ^bb1(%2: index):  // pred: ^bb0
      cf.br ^bb2(%2 : index)
    ^bb2(%3: index):  // pred: ^bb1
      %4 = memref.load %alloca[%c0] : memref<3xi64>
      %5 = arith.muli %4, %c3_i64 : i64
      %6 = arith.addi %4, %5 : i64
      memref.store %6, %alloca[%c1] : memref<3xi64>
      cf.br ^bb3(%2 : index)
    ^bb3(%7: index):  // pred: ^bb2
      %8 = arith.cmpi ugt, %arg1, %arg1 : index
      %9 = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%arg1]
      %10 = arith.cmpi slt, %9, %c4 : index
      %11 = arith.andi %8, %10 : i1
      cf.cond_br %11, ^bb4(%2 : index), ^bb4(%2 : index)
    ^bb4(%12: index):  // 3 preds: ^bb0, ^bb3, ^bb3
      scf.yield
    }
    %0 = memref.load %alloca[%c1] : memref<3xi64>
    return %0 : i64
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(sroa))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
