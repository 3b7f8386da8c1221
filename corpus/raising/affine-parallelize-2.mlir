module {
  func.func @main(%arg0: index, %arg1: memref<6xi8>, %arg2: index) {
    %c8_i8 = arith.constant 8 : i8
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c5_i8 = arith.constant 5 : i8
    affine.for %arg3 = 0 to %arg0 {
      %0 = arith.index_cast %arg0 : index to i8
      affine.store %0, %arg1[%arg3 + 1] : memref<6xi8>
    }
    memref.store %c5_i8, %arg1[%arg0] : memref<6xi8>
    %c0 = arith.constant 0 : index
    scf.for %arg3 = %c0 to %arg2 step %c3 {
      %0 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 3)>(%arg3)[%arg2]
      scf.for %arg4 = %c0 to %0 step %c1 {
      }
      %1 = memref.load %arg1[%arg3] : memref<6xi8>
      %2 = arith.subi %c8_i8, %1 : i8
      memref.store %2, %arg1[%arg3] : memref<6xi8>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-parallelize{max-nested=1 parallel-reductions=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
