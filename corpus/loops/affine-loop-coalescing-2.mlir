module {
  memref.global @global0 : memref<5x6xindex> = dense<[[2, 3, -5, 7, -3, -9], [-6, -1, 6, 7, 0, -4], [-5, 4, 7, 0, 8, -2], [0, 3, 3, -8, 5, 7], [8, -5, -7, -8, 6, 0]]>
  func.func @main(%arg0: index, %arg1: memref<6x5x1xindex>) -> (index, index, index) {
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %0 = memref.get_global @global0 : memref<5x6xindex>
    affine.for %arg2 = 0 to min affine_map<()[s0] -> (s0 * 2, 3)>()[%arg0] {
      affine.for %arg3 = 0 to 4 {
        %9 = affine.load %0[%arg2, %arg3] : memref<5x6xindex>
        %10 = arith.muli %9, %c3 : index
        %11 = arith.addi %9, %10 : index
        affine.store %11, %0[%arg2, %arg3] : memref<5x6xindex>
      }
    }
    %c4 = arith.constant 4 : index
    affine.for %arg2 = 0 to 4 {
      affine.for %arg3 = 0 to min affine_map<()[s0] -> (2, s0 + 2)>()[%c4] {
        %9 = affine.load %0[%arg2, %arg3] : memref<5x6xindex>
        %10 = affine.load %0[3, symbol(%arg0)] : memref<5x6xindex>
        %11 = arith.addi %10, %9 : index
        affine.store %11, %0[3, symbol(%arg0)] : memref<5x6xindex>
      }
    }
    %1 = affine.load %arg1[1, symbol(%arg0) mod 5, 0] : memref<6x5x1xindex>
    %2 = arith.muli %1, %c3 : index
    %3 = arith.xori %2, %1 : index
    %4 = affine.load %arg1[symbol(%arg0), symbol(%c2) - 1, 0] : memref<6x5x1xindex>
    %5 = arith.muli %3, %4 : index
    affine.store %5, %arg1[1, 0, 0] : memref<6x5x1xindex>
    %6 = affine.load %arg1[1, 2, 0] : memref<6x5x1xindex>
    %7 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%arg0]
    %8 = arith.xori %2, %1 : index
    return %6, %7, %8 : index, index, index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
