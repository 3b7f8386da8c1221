module {
  func.func @main(%arg0: index, %arg1: memref<6x1xi64>) {
    affine.for %arg2 = 1 to affine_map<()[s0] -> (s0 + 1)>()[%arg0] {
      %0 = affine.load %arg1[0, 0] : memref<6x1xi64>
      %cast = memref.cast %arg1 : memref<6x1xi64> to memref<?x1xi64>
      %collapse_shape = memref.collapse_shape %cast [[0, 1]] : memref<?x1xi64> into memref<?xi64>
      %1 = affine.load %collapse_shape[%arg2] : memref<?xi64>
      %2 = affine.load %collapse_shape[%arg2] : memref<?xi64>
      %3 = affine.load %collapse_shape[%arg2] : memref<?xi64>
      %4 = arith.xori %0, %1 : i64
      affine.store %4, %collapse_shape[%arg2] : memref<?xi64>
      %5 = affine.load %cast[1, 0] : memref<?x1xi64>
      %6 = arith.muli %2, %5 : i64
      affine.store %6, %cast[2, 0] : memref<?x1xi64>
      %7 = arith.xori %0, %1 : i64
      %8 = affine.load %collapse_shape[%arg2] : memref<?xi64>
      affine.store %5, %arg1[0, 0] : memref<6x1xi64>
      %9 = arith.subi %3, %8 : i64
      %10 = arith.xori %7, %9 : i64
      affine.store %10, %cast[%arg2, 0] : memref<?x1xi64>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing),remove-dead-values,func.func(cse))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
