module {
  func.func @main(%arg0: memref<5x1xindex>, %arg1: memref<7x1xindex>) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    affine.for %arg2 = 0 to 3 {
      %0 = memref.load %arg1[%c3, %c0] : memref<7x1xindex>
      %1 = arith.addi %0, %arg2 : index
      %2 = memref.load %arg0[%c2, %c0] : memref<5x1xindex>
      %3 = arith.muli %2, %c3 : index
      %4 = arith.addi %1, %3 : index
      memref.store %4, %arg0[%c2, %c0] : memref<5x1xindex>
    }
    affine.store %c3, %arg0[3, 0] : memref<5x1xindex>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-tile{tile-size=2 tile-sizes=2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
