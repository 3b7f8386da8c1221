module {
  memref.global @global0 : memref<9x5xi64> = dense<[[1, 2, 2, -8, 4], [2, -5, 3, 1, 6], [-5, 7, 5, -7, 5], [-4, 9, 7, 2, 3], [-5, 7, -3, -9, -6], [-1, 6, 7, 0, -4], [-5, 4, 7, 0, 8], [-2, 0, 3, 3, -8], [5, 7, 8, -5, -7]]>
  func.func @main() {
    %c3_i64 = arith.constant 3 : i64
    %0 = memref.get_global @global0 : memref<9x5xi64>
    affine.for %arg0 = 0 to 7 {
      affine.for %arg1 = 0 to 3 {
        %1 = affine.load %0[%arg0 mod 4, %arg1] : memref<9x5xi64>
        %2 = arith.muli %1, %c3_i64 : i64
        %3 = arith.subi %2, %1 : i64
        affine.store %3, %0[%arg0, %arg1] : memref<9x5xi64>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll{unroll-factor=5 unroll-num-reps=2 unroll-up-to-factor=true cleanup-unroll=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
