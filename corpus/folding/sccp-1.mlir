module {
  func.func @main(%arg0: i16, %arg1: memref<4x5xi16>, %arg2: memref<3x2x12xi16>, %arg3: index, %arg4: memref<2x2x12xi16>) -> (i16, index, i16) {
    %c5 = arith.constant 5 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c-1 = arith.constant -1 : index
    %c-3 = arith.constant -3 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c-2 = arith.constant -2 : index
    %c-1_i16 = arith.constant -1 : i16
    %c3 = arith.constant 3 : index
    %0:3 = scf.for %arg5 = %c-2 to %c0 step %c1 iter_args(%arg6 = %c-1_i16, %arg7 = %c3, %arg8 = %arg0) -> (i16, index, i16) {
      %1:3 = scf.for %arg9 = %c-3 to %c-1 step %c1 iter_args(%arg10 = %arg6, %arg11 = %arg7, %arg12 = %arg8) -> (i16, index, i16) {
        scf.forall (%arg13) in (4) {
          scf.forall (%arg14) in (3) {
            %12 = affine.apply affine_map<(d0) -> (-d0 + 2)>(%arg14)
            %13 = memref.load %arg1[%arg13, %12] : memref<4x5xi16>
            %14 = arith.index_cast %arg12 : i16 to index
            %15 = arith.maxsi %arg3, %c0 : index
          } {mapping = [#gpu.thread<x>]}
        } {mapping = [#gpu.block<x>]}
        %2 = arith.addi %arg9, %c5 : index
        %3 = memref.load %arg1[%c2, %2] : memref<4x5xi16>
        %4 = arith.subi %arg10, %3 : i16
        %5 = arith.remui %2, %c2 : index
        %6 = arith.addi %arg5, %c2 : index
        %7 = arith.addi %c4, %arg9 : index
        %8 = memref.load %arg4[%5, %6, %7] : memref<2x2x12xi16>
        %9 = arith.index_cast %8 : i16 to index
        %10 = arith.subi %9, %arg11 : index
        %11 = arith.subi %4, %arg12 : i16
        scf.yield %4, %10, %11 : i16, index, i16
      }
      scf.yield %1#0, %1#1, %1#2 : i16, index, i16
    }
    return %0#0, %0#1, %0#2 : i16, index, i16
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(sccp)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
