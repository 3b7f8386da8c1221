module {
  func.func private @callee0(%arg0: memref<8x8xi64>, %arg1: index, %arg2: index) -> (index, index, index) {
    %c3 = arith.constant 3 : index
    %c-2 = arith.constant -2 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0 = arith.shrui %arg1, %c2 : index
    %1 = arith.ori %0, %c-2 : index
    %2 = arith.ceildivui %1, %c-2 : index
    return %2, %c1, %c3 : index, index, index
  }
  func.func private @callee1(%arg0: memref<8x8xi64>) {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0 = memref.load %arg0[%c2, %c1] : memref<8x8xi64>
    return
  }
  func.func @main(%arg0: memref<8x8xi64>, %arg1: index) -> (index, index, index) {
    %c0 = arith.constant 0 : index
    %0 = arith.maxsi %arg1, %c0 : index
    %1:3 = call @callee0(%arg0, %0, %c0) : (memref<8x8xi64>, index, index) -> (index, index, index)
    call @callee1(%arg0) : (memref<8x8xi64>) -> ()
    return %1#0, %1#1, %1#2 : index, index, index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline{default-pipeline='' max-iterations=1})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
