module {
  func.func @main(%arg0: i32, %arg1: i1) -> (i32, i32) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %alloca = memref.alloca() : memref<1xi32>
    %0 = memref.load %alloca[%c0] : memref<1xi32>
    %1 = arith.muli %0, %arg0 : i32
    %2 = arith.xori %arg0, %1 : i32
    cf.cond_br %arg1, ^bb1(%c3, %2 : index, i32), ^bb1(%c3, %arg0 : index, i32)
  ^bb1(%3: index, %4: i32):  // 2 preds: ^bb0, ^bb0
    %5 = memref.load %alloca[%c0] : memref<1xi32>
    %6 = arith.subi %4, %5 : i32
    %c3_i32 = arith.constant 3 : i32
    %7 = arith.muli %4, %c3_i32 : i32
    %8 = arith.subi %6, %7 : i32
    %9 = arith.extsi %4 : i32 to i64
    cf.switch %9 : i64, [
      default: ^bb2(%3, %8 : index, i32),
      4: ^bb2(%3, %8 : index, i32),
      7: ^bb2(%3, %8 : index, i32)
    ]
  ^bb2(%10: index, %11: i32):  // 3 preds: ^bb1, ^bb1, ^bb1
    %12 = arith.index_cast %3 : index to i32
    %13 = arith.muli %12, %8 : i32
    %14 = memref.load %alloca[%c0] : memref<1xi32>
    %c3_i32_0 = arith.constant 3 : i32
    %15 = arith.muli %14, %c3_i32_0 : i32
    %16 = arith.addi %14, %15 : i32
    %17 = memref.load %alloca[%c0] : memref<1xi32>
    %18 = arith.muli %17, %c3_i32_0 : i32
    %19 = arith.xori %16, %18 : i32
    memref.store %19, %alloca[%c0] : memref<1xi32>
    %20 = memref.load %alloca[%c0] : memref<1xi32>
    return %13, %20 : i32, i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(mem2reg{region-simplify=false}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
