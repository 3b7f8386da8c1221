module {
  func.func @main(%arg0: memref<i64>, %arg1: memref<2x4x5xi64>) {
    %c3_i64 = arith.constant 3 : i64
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    scf.for %arg2 = %c0 to %c4 step %c3 {
      scf.for %arg3 = %c0 to %c4 step %c4 {
        %3 = affine.min affine_map<(d0)[s0] -> (3, -d0 + s0)>(%arg2)[%c4]
        %4 = affine.min affine_map<(d0)[s0] -> (4, -d0 + s0)>(%arg3)[%c4]
        scf.parallel (%arg4, %arg5) = (%c0, %c0) to (%3, %4) step (%c1, %c1) {
          %10 = memref.load %arg0[] : memref<i64>
          %11 = affine.apply affine_map<(d0) -> (d0 mod 2)>(%arg3)
          %12 = memref.load %arg1[%11, %arg4, %arg5] : memref<2x4x5xi64>
          %13 = arith.subi %12, %10 : i64
          %14 = affine.apply affine_map<(d0) -> (d0 mod 2)>(%arg3)
          memref.store %13, %arg1[%14, %arg4, %arg5] : memref<2x4x5xi64>
          scf.reduce 
        }
        %5 = arith.index_cast %4 : index to i64
        %6 = arith.muli %5, %c3_i64 : i64
        %7 = arith.subi %6, %5 : i64
        %8 = memref.load %arg0[] : memref<i64>
        %9 = arith.subi %8, %7 : i64
        memref.store %9, %arg0[] : memref<i64>
      }
    }
    %0 = memref.load %arg0[] : memref<i64>
    %1 = memref.load %arg0[] : memref<i64>
    %2 = arith.xori %1, %0 : i64
    memref.store %2, %arg0[] : memref<i64>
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
