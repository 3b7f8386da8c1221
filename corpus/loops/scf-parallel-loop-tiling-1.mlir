module {
  func.func @main(%arg0: memref<5xi32, 1>, %arg1: memref<5xi32>) {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg2) = (%c0) to (%c4) step (%c1) {
      %0 = arith.addi %arg2, %c1 : index
      %1 = memref.load %arg0[%0] : memref<5xi32, 1>
      %2 = memref.load %arg1[%arg2] : memref<5xi32>
      %3 = arith.muli %2, %1 : i32
      memref.store %3, %arg1[%arg2] : memref<5xi32>
      scf.reduce 
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=3,2 no-min-max-bounds=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
