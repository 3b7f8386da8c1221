module {
  func.func @main(%arg0: index, %arg1: memref<7x6xi32>, %arg2: memref<7x3xi32>) {
    %c7 = arith.constant 7 : index
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %0 = affine.max affine_map<()[s0] -> (s0, 1)>()[%arg0]
    %1 = affine.min affine_map<()[s0] -> (s0, 3)>()[%0]
    scf.for %arg3 = %c0 to %c3 step %1 {
      %2 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 3)>(%arg3)[%c3]
      %c1 = arith.constant 1 : index
      scf.for %arg4 = %c0 to %2 step %c1 {
        %6 = arith.index_cast %arg4 : index to i32
        %7 = arith.addi %arg3, %c1 : index
        %8 = arith.addi %arg4, %c1 : index
        memref.store %6, %arg1[%7, %8] : memref<7x6xi32>
      }
      %3 = arith.remui %c1, %c7 : index
      %4 = memref.load %arg2[%3, %arg3] : memref<7x3xi32>
      %5 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
      memref.store %4, %arg1[%c0, %5] : memref<7x6xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-peeling{peel-front=true skip-partial=false}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
