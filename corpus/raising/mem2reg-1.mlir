module {
  func.func @main(%arg0: f32) -> (f32, f32) {
    %cst = arith.constant 3.000000e+00 : f32
    %cst_0 = arith.constant 2.000000e+00 : f32
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %alloca = memref.alloca() : memref<2xf32>
    %c0 = arith.constant 0 : index
    memref.store %arg0, %alloca[%c0] : memref<2xf32>
    memref.store %arg0, %alloca[%c1] : memref<2xf32>
    %0 = arith.cmpf olt, %arg0, %cst_0 : f32
    %1 = arith.extui %0 : i1 to i32
    cf.switch %1 : i32, [
      default: ^bb1(%c3 : index),
      4: ^bb2(%c3 : index),
      2147483647: ^bb1(%c3 : index),
      5: ^bb2(%c3 : index)
    ]
  ^bb1(%2: index):  // 3 preds: ^bb0, ^bb0, ^bb1
    %alloca_1 = memref.alloca() : memref<1xf32>
    memref.store %cst, %alloca_1[%c0] : memref<1xf32>
    %3 = memref.load %alloca_1[%c0] : memref<1xf32>
    %4 = arith.cmpi sgt, %2, %c0 : index
    %5 = arith.subi %2, %c1 : index
    memref.store %3, %alloca[%c1] : memref<2xf32>
    cf.cond_br %4, ^bb1(%5 : index), ^bb2(%2 : index)
  ^bb2(%6: index):  // 3 preds: ^bb0, ^bb0, ^bb1
    %7 = arith.select %0, %arg0, %arg0 : f32
    %8 = arith.addf %7, %arg0 : f32
    %9 = arith.divf %8, %7 : f32
    %10 = memref.load %alloca[%c0] : memref<2xf32>
    return %9, %10 : f32, f32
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
