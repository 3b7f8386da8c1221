module {
  func.func @main(%arg0: memref<5x6xi32>) {
    %c3_i32 = arith.constant 3 : i32
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    scf.forall (%arg1) = (0) to (8) step (4) {
      %0 = affine.min affine_map<(d0)[s0] -> (3, -d0 + s0)>(%arg1)[%c8]
      scf.for %arg2 = %c0 to %0 step %c1 {
        %1 = arith.index_cast %arg2 : index to i32
        %2 = arith.muli %1, %c3_i32 : i32
        %3 = arith.addi %2, %1 : i32
        %4 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1)
        %5 = memref.load %arg0[%c0, %4] : memref<5x6xi32>
        %6 = arith.muli %5, %3 : i32
        %7 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1)
        memref.store %6, %arg0[%c0, %7] : memref<5x6xi32>
        %8 = memref.load %arg0[%c0, %7] : memref<5x6xi32>
        %c2_i32 = arith.constant 2 : i32
        %9 = arith.muli %8, %c3_i32 : i32
        %10 = arith.xori %c2_i32, %9 : i32
        memref.store %10, %arg0[%c0, %7] : memref<5x6xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
