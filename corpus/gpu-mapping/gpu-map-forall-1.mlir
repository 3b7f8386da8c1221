module {
  func.func @main(%arg0: memref<10x8xi64>, %arg1: memref<11x1xi64>) -> i64 {
    %c2_i64 = arith.constant 2 : i64
    %c-1_i64 = arith.constant -1 : i64
    %c8_i64 = arith.constant 8 : i64
    %c7 = arith.constant 7 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %c0 = arith.constant 0 : index
    scf.forall (%arg2, %arg3) in (%c6, %c7) {
      %1 = memref.load %arg1[%arg2, %c0] : memref<11x1xi64>
      %2 = memref.load %arg0[%arg2, %arg3] : memref<10x8xi64>
      %3 = arith.addi %2, %1 : i64
      memref.store %3, %arg0[%arg2, %arg3] : memref<10x8xi64>
    } {mapping = [#gpu.block<y>, #gpu.block<x>]}
    %0 = arith.remsi %c8_i64, %c2_i64 : i64
    return %0 : i64
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-map-forall))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
