module {
  func.func @main(%arg0: i16) -> (i16, i16) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca() : memref<1x2xi16>
    memref.store %arg0, %alloca[%c0, %c0] : memref<1x2xi16>
    %c1 = arith.constant 1 : index
    memref.store %arg0, %alloca[%c0, %c1] : memref<1x2xi16>
    %alloca_0 = memref.alloca() : memref<3xi16>
    memref.store %arg0, %alloca_0[%c0] : memref<3xi16>
    memref.store %arg0, %alloca_0[%c1] : memref<3xi16>
    memref.store %arg0, %alloca_0[%c2] : memref<3xi16>
    %0 = memref.load %alloca_0[%c1] : memref<3xi16>
    %1 = memref.load %alloca[%c0, %c1] : memref<1x2xi16>
    return %0, %1 : i16, i16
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
