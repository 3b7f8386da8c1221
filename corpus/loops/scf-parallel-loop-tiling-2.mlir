module {
  func.func @main(%arg0: index, %arg1: memref<5x3x1xi16>, %arg2: memref<3xi16>, %arg3: memref<4x6x3xi16>) {
    %c2 = arith.constant 2 : index
    %c2_i16 = arith.constant 2 : i16
    %c5 = arith.constant 5 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%arg0]
    %1 = arith.maxsi %c0, %0 : index
    %2 = arith.minsi %c5, %arg0 : index
    scf.parallel (%arg4, %arg5, %arg6, %arg7) = (%1, %c0, %c0, %c0) to (%c3, %2, %c3, %c1) step (%c1, %c1, %c1, %c1) {
      %4 = arith.index_cast %arg7 : index to i16
      %5 = memref.load %arg3[%arg4, %arg5, %arg6] : memref<4x6x3xi16>
      %6 = arith.xori %5, %4 : i16
      memref.store %6, %arg3[%arg4, %arg5, %arg6] : memref<4x6x3xi16>
      scf.reduce 
    }
    %3 = arith.remsi %0, %c3 : index
    memref.store %c2_i16, %arg3[%c2, %arg0, %3] : memref<4x6x3xi16>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=1,3}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
