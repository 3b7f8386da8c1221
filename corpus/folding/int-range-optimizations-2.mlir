module {
  func.func @main(%arg0: index, %arg1: memref<8xi16>, %arg2: i16) -> index {
    %c-7_i16 = arith.constant -7 : i16
    %c-5_i16 = arith.constant -5 : i16
    %c-3 = arith.constant -3 : index
    %c-4 = arith.constant -4 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %0 = affine.apply affine_map<() -> (0)>()
    scf.for %arg3 = %c0 to %c4 step %c1 {
      %6 = arith.cmpi eq, %c-4, %c-3 : index
      %7 = arith.extui %6 : i1 to i16
      memref.store %7, %arg1[%arg3] : memref<8xi16>
    }
    %1 = arith.maxui %arg2, %arg2 : i16
    %2 = arith.muli %1, %c-5_i16 overflow<nsw, nuw> : i16
    %3 = affine.load %arg1[3] : memref<8xi16>
    %4 = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 - s0 * 2)>()[%arg0, %0]
    %5 = arith.cmpi ne, %3, %2 : i16
    scf.if %5 {
    }
    affine.for %arg3 = 0 to 3 {
      %6 = affine.load %arg1[%arg3] : memref<8xi16>
      %7 = arith.muli %6, %3 : i16
      affine.store %7, %arg1[%arg3] : memref<8xi16>
    }
    return %4 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(int-range-optimizations))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
