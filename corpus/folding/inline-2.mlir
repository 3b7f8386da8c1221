module {
  func.func private @callee0(%arg0: memref<7xi64>, %arg1: i64, %arg2: i64, %arg3: i64) {
    return
  }
  func.func @main(%arg0: index, %arg1: memref<8xi64>, %arg2: memref<7xi64>, %arg3: i64) {
    %c1_i64 = arith.constant 1 : i64
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    affine.for %arg4 = %arg0 to 6 {
      affine.for %arg5 = affine_map<(d0) -> (-d0 + 5)>(%arg4) to 4 {
        %0 = arith.addi %arg4, %c4 : index
        %1 = arith.cmpi uge, %0, %c0 : index
        %2 = arith.select %1, %0, %c0 : index
        %3 = arith.remsi %arg0, %c3 : index
        %4 = arith.cmpi ult, %3, %2 : index
        %5 = arith.select %4, %3, %arg5 : index
        affine.if affine_set<(d0) : (d0 - 5 >= 0, -(d0 + 2) + 6 == 0, -d0 + 5 == 0)>(%arg4) {
        } else {
          %7 = affine.load %arg1[%arg4 + symbol(%3)] : memref<8xi64>
          affine.store %7, %arg2[symbol(%3) * 3] : memref<7xi64>
        }
        %6 = arith.index_cast %5 : index to i64
        affine.store %6, %arg2[%arg5] : memref<7xi64>
      }
    }
    call @callee0(%arg2, %arg3, %arg3, %c1_i64) : (memref<7xi64>, i64, i64, i64) -> ()
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline{default-pipeline=cse})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
