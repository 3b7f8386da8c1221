module {
  func.func @main(%arg0: index, %arg1: index, %arg2: memref<7x5xf32>, %arg3: memref<5x4x6xf32, strided<[35, ?, 1]>>, %arg4: memref<2x6x15xf32>) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c5 = arith.constant 5 : index
    %c2 = arith.constant 2 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 mod 2 + 1)>()[%arg1]
    scf.parallel (%arg5, %arg6) = (%c0, %c0) to (%c2, %c5) step (%0, %c4) {
      %1 = affine.min affine_map<(d0)[s0] -> (2, -d0 + s0)>(%arg5)[%c2]
      %2 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 4)>(%arg6)[%c5]
      scf.parallel (%arg7, %arg8) = (%c0, %c0) to (%1, %2) step (%c1, %c1) {
        %3 = arith.addi %arg7, %c2 : index
        %4 = memref.load %arg2[%3, %arg8] : memref<7x5xf32>
        %5 = arith.muli %arg7, %c5 : index
        %6 = arith.addi %5, %arg8 : index
        %7 = memref.load %arg4[%arg5, %arg6, %6] : memref<2x6x15xf32>
        %8 = arith.addf %7, %4 : f32
        %9 = arith.muli %arg7, %c5 : index
        %10 = arith.addi %9, %arg8 : index
        memref.store %8, %arg4[%arg5, %arg6, %10] : memref<2x6x15xf32>
        scf.reduce 
      }
      scf.reduce 
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-specialization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
