module {
  func.func @main(%arg0: index, %arg1: memref<4xi32>, %arg2: memref<3xi32>) {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c3_i32 = arith.constant 3 : i32
    %0 = affine.min affine_map<()[s0] -> (s0, 3)>()[%arg0]
    cf.br ^bb1(%0 : index)
  ^bb1(%1: index):  // 2 preds: ^bb0, ^bb1
    %2 = affine.load %arg1[2] : memref<4xi32>
    %3 = arith.addi %2, %c3_i32 : i32
    memref.store %3, %arg1[%c0] : memref<4xi32>
    %4 = arith.cmpi sgt, %1, %c0 : index
    %5 = arith.subi %1, %c1 : index
    cf.cond_br %4, ^bb1(%5 : index), ^bb2(%1 : index)
  ^bb2(%6: index):  // 2 preds: ^bb1, ^bb2
    %7 = memref.load %arg2[%c2] : memref<3xi32>
    %8 = affine.load %arg2[1] : memref<3xi32>
    %9 = arith.muli %8, %7 : i32
    %10 = affine.load %arg1[1] : memref<4xi32>
    %11 = arith.muli %10, %9 : i32
    affine.store %11, %arg1[3] : memref<4xi32>
    %12 = arith.cmpi sgt, %6, %c0 : index
    %13 = arith.subi %6, %c1 : index
    cf.cond_br %12, ^bb2(%13 : index), ^bb3(%6 : index)
  ^bb3(%14: index):  // pred: ^bb2
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(lift-cf-to-scf)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
