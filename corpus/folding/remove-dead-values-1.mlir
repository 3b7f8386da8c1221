module {
  func.func @main(%arg0: i64) {
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c7 = arith.constant 7 : index
    %0:2 = scf.for %arg1 = %c1 to %c7 step %c1 iter_args(%arg2 = %c7, %arg3 = %arg0) -> (index, i64) {
      %1:2 = scf.for %arg4 = %c0 to %c4 step %c1 iter_args(%arg5 = %arg2, %arg6 = %arg3) -> (index, i64) {
        %2 = arith.muli %arg5, %c3 : index
        %3 = arith.addi %arg5, %2 : index
        scf.yield %3, %arg6 : index, i64
      }
      scf.yield %1#0, %1#1 : index, i64
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(remove-dead-values)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
