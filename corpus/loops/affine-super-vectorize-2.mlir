module {
  func.func @main(%arg0: i64, %arg1: memref<i64>, %arg2: memref<3x1x1xi64>, %arg3: memref<4x2x1xi64>, %arg4: index, %arg5: memref<1x4x4xi64>, %arg6: memref<5x8xi64>) {
    %c0 = arith.constant 0 : index
    %c1000 = arith.constant 1000 : index
    affine.for %arg7 = 0 to 4 step 2 {
      %1 = affine.for %arg8 = 0 to 4 iter_args(%arg9 = %arg0) -> (i64) {
        %2 = affine.load %arg1[] : memref<i64>
        %3 = arith.maxui %arg9, %2 : i64
        affine.yield %3 : i64
      }
    }
    affine.for %arg7 = 0 to 3 {
      affine.for %arg8 = 0 to 2 step 5 {
        affine.for %arg9 = 0 to 4 step 5 {
        }
      }
    }
    affine.for %arg7 = 0 to 2 step 4 {
      %1 = affine.apply affine_map<(d0) -> (d0 * 3)>(%arg7)
      %2 = affine.load %arg3[%1, %arg7 * 2, %arg7] : memref<4x2x1xi64>
      %3 = affine.load %arg3[2, 0, %arg7] : memref<4x2x1xi64>
      %4 = arith.addi %2, %3 : i64
      %5 = affine.apply affine_map<(d0) -> (d0 * 2)>(%arg7)
      %6 = affine.load %arg3[3, %5, %arg7] : memref<4x2x1xi64>
      %7 = arith.subi %6, %4 : i64
      %8 = affine.apply affine_map<(d0) -> (d0 * 2)>(%arg7)
      affine.store %7, %arg3[3, %8, %arg7] : memref<4x2x1xi64>
    }
    %0 = arith.cmpi sgt, %arg4, %c1000 : index
    scf.if %0 {
      %1 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%arg4, %c0]
    }
    affine.for %arg7 = 0 to 4 step 5 {
      affine.for %arg8 = 0 to 4 {
        affine.for %arg9 = 0 to 4 step 3 {
          affine.for %arg10 = 0 to 2 {
            %3 = arith.index_cast %arg9 : index to i64
            %4 = affine.load %arg5[0, %arg9, %arg8] : memref<1x4x4xi64>
            %5 = arith.muli %3, %4 : i64
            affine.store %5, %arg5[0, %arg9, %arg8] : memref<1x4x4xi64>
          }
        }
        %1 = arith.index_cast %arg8 : index to i64
        %2 = affine.apply affine_map<(d0, d1) -> (d0 * 6 + d1)>(%arg7, %arg8)
        affine.store %1, %arg6[%2, %arg8] : memref<5x8xi64>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=3 vectorize-reductions=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
