module {
  func.func @main(%arg0: memref<1x?x?xi8>, %arg1: index) {
    %c-3 = arith.constant -3 : index
    %c-2 = arith.constant -2 : index
    %c4_i8 = arith.constant 4 : i8
    %c3_i8 = arith.constant 3 : i8
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c5 = arith.constant 5 : index
    %c8 = arith.constant 8 : index
    scf.for %arg2 = %c0 to %c8 step %c4 {
      scf.for %arg3 = %c2 to %c5 step %c3 {
        %0 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 4)>(%arg2)[%c8]
        %1 = affine.max affine_map<(d0)[s0] -> (-4, -(-d0 + s0))>(%arg3)[%c5]
        %2 = affine.apply affine_map<(d0) -> (-d0)>(%1)
        scf.for %arg4 = %c0 to %0 step %c1 {
          scf.for %arg5 = %c0 to %2 step %c1 {
            %8 = memref.load %arg0[%c0, %c0, %arg5] : memref<1x?x?xi8>
            %9 = arith.muli %8, %c3_i8 : i8
            %10 = arith.subi %9, %8 : i8
            %c-2_0 = arith.constant -2 : index
            %11 = arith.addi %arg3, %c-2_0 : index
            memref.store %10, %arg0[%11, %c0, %c2] : memref<1x?x?xi8>
          }
        }
        %3 = arith.remsi %0, %c4 : index
        %4 = memref.load %arg0[%c0, %arg3, %3] : memref<1x?x?xi8>
        %5 = arith.addi %4, %c4_i8 : i8
        %6 = arith.addi %arg3, %c-2 : index
        %7 = arith.addi %c-3, %2 : index
        memref.store %5, %arg0[%c0, %6, %7] : memref<1x?x?xi8>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-specialization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
