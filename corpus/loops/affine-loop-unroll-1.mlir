module {
  func.func @main(%arg0: memref<5xi32>) {
    %c3_i32 = arith.constant 3 : i32
    affine.for %arg1 = 0 to 5 {
      %0 = affine.load %arg0[%arg1] : memref<5xi32>
      %1 = arith.muli %0, %c3_i32 : i32
      %2 = arith.subi %0, %1 : i32
      %3 = affine.load %arg0[2] : memref<5xi32>
      %4 = arith.subi %2, %3 : i32
      affine.store %4, %arg0[2] : memref<5xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-up-to-factor=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
