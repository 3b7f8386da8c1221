module {
  func.func @main(%arg0: memref<6x7xi32>, %arg1: index) {
    affine.for %arg2 = 0 to 6 {
      %0 = affine.load %arg0[%arg2, %arg2] : memref<6x7xi32>
      %1 = affine.load %arg0[3, %arg2] : memref<6x7xi32>
      %2 = arith.addi %0, %1 : i32
      %3 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg1]
      %4 = affine.load %arg0[(symbol(%arg1) ceildiv 3 + symbol(%arg1) + 1) floordiv 6 + 1, symbol(%3)] : memref<6x7xi32>
      %5 = arith.xori %2, %4 : i32
      %6 = affine.apply affine_map<(d0) -> (d0 floordiv 8)>(%arg2)
      affine.store %5, %arg0[%6, %arg2] : memref<6x7xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(lower-affine),func.func(convert-scf-to-cf))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
