module {
  func.func @main(%arg0: index, %arg1: memref<3xi64>, %arg2: memref<5xi64>) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c7 = arith.constant 7 : index
    %c1 = arith.constant 1 : index
    %c5_i64 = arith.constant 5 : i64
    scf.execute_region {
      %8 = affine.min affine_map<()[s0] -> (s0, 3)>()[%arg0]
      cf.br ^bb1(%8 : index)
    ^bb1(%9: index):  // pred: ^bb0
      affine.store %c5_i64, %arg1[2] : memref<3xi64>
      %10 = affine.load %arg1[2] : memref<3xi64>
      affine.store %10, %arg1[1] : memref<3xi64>
      cf.br ^bb2(%8 : index)
    ^bb2(%11: index):  // pred: ^bb1
      scf.yield
    }
    %0 = arith.ceildivui %arg0, %c1 : index
    %1 = arith.index_cast %0 : index to i64
    %2 = affine.load %arg2[4] : memref<5xi64>
    %3 = arith.subi %2, %1 : i64
    affine.store %3, %arg2[4] : memref<5xi64>
    %4 = affine.load %arg2[3] : memref<5xi64>
    %5 = arith.addi %2, %4 : i64
    affine.store %5, %arg2[1] : memref<5xi64>
    %6 = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%arg0]
    %7 = arith.addi %arg0, %c2 : index
    scf.for %arg3 = %7 to %6 step %c2 {
      scf.for %arg4 = %c1 to %c7 step %c3 {
        %8 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 2)>(%arg3)[%6]
        %9 = affine.min affine_map<(d0)[s0] -> (2, -d0 + s0)>(%arg4)[%c7]
        %10 = scf.for %arg5 = %c0 to %8 step %c1 iter_args(%arg6 = %4) -> (i64) {
          %11 = scf.for %arg7 = %c0 to %9 step %c1 iter_args(%arg8 = %arg6) -> (i64) {
            %12 = affine.min affine_map<(d0)[s0] -> (5, s0 + 4, 0, d0 - 1, d0)>(%arg4)[%arg0]
            %13 = arith.index_cast %12 : index to i64
            %14 = arith.subi %13, %arg8 : i64
            scf.yield %14 : i64
          }
          scf.yield %11 : i64
        }
        memref.store %10, %arg1[%c2] : memref<3xi64>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing),remove-dead-values,sccp)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
