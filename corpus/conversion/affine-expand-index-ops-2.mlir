module {
  func.func @main(%arg0: index, %arg1: index, %arg2: memref<2xi32>) {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c3_i32 = arith.constant 3 : i32
    %c5 = arith.constant 5 : index
    %c3 = arith.constant 3 : index
    %0 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg0]
    %1 = arith.minsi %arg1, %c5 : index
    %2 = affine.linearize_index [%0, %1, %arg1] by (3, %c3) : index
    %3 = arith.index_cast %2 : index to i32
    %4 = arith.muli %3, %c3_i32 : i32
    %5 = arith.xori %3, %4 : i32
    %6 = memref.load %arg2[%c1] : memref<2xi32>
    %7 = arith.muli %6, %5 : i32
    affine.store %7, %arg2[1] : memref<2xi32>
    %8 = affine.apply affine_map<()[s0] -> (s0 mod 4 + 1)>()[%arg0]
    %9 = arith.index_cast %8 : index to i32
    %10 = arith.muli %9, %c3_i32 : i32
    %11 = arith.subi %10, %9 : i32
    %12 = arith.remui %arg1, %c2 : index
    memref.store %11, %arg2[%12] : memref<2xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-for-to-nested-fors),func.func(affine-expand-index-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
