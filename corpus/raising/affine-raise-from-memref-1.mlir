module {
  func.func @main(%arg0: memref<8x1xi8>, %arg1: memref<5xi8>, %arg2: index) {
    %c3_i8 = arith.constant 3 : i8
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    affine.if affine_set<()[s0] : (s0 - 1 == 0)>()[%c1] {
      %0 = arith.floordivsi %arg2, %c3 : index
      %1 = memref.load %arg1[%0] : memref<5xi8>
      %2 = memref.load %arg0[%c0, %c0] : memref<8x1xi8>
      %3 = arith.muli %2, %c3_i8 : i8
      %4 = arith.addi %3, %1 : i8
      memref.store %4, %arg0[%c1, %c0] : memref<8x1xi8>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(lower-affine),func.func(affine-raise-from-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
