module {
  func.func private @callee0(%arg0: memref<10x10xi32, strided<[?, 1], offset: ?>>) {
    %c0_i32 = arith.constant 0 : i32
    %c3_i32 = arith.constant 3 : i32
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %c2_i32 = arith.constant 2 : i32
    affine.store %c2_i32, %arg0[2, 3] : memref<10x10xi32, strided<[?, 1], offset: ?>>
    affine.if affine_set<()[s0] : (-s0 >= 0)>()[%c1] {
      %0 = affine.load %arg0[symbol(%c4) + symbol(%c2) + 1 - 6, 0] : memref<10x10xi32, strided<[?, 1], offset: ?>>
      %1 = arith.muli %0, %c3_i32 : i32
      %2 = arith.xori %1, %0 : i32
      affine.store %2, %arg0[0, 3] : memref<10x10xi32, strided<[?, 1], offset: ?>>
    }
    affine.store %c0_i32, %arg0[2, 3] : memref<10x10xi32, strided<[?, 1], offset: ?>>
    return
  }
  func.func @main(%arg0: memref<10x10xi32, strided<[?, 1], offset: ?>>, %arg1: memref<8xi32, strided<[?], offset: ?>>) {
    %c3_i32 = arith.constant 3 : i32
    affine.for %arg2 = 0 to 6 {
      affine.for %arg3 = 0 to 5 step 5 {
        %0 = affine.load %arg1[%arg2 + 2] : memref<8xi32, strided<[?], offset: ?>>
        %1 = arith.muli %0, %c3_i32 : i32
        %2 = arith.xori %0, %1 : i32
        affine.store %2, %arg0[2, %arg2] : memref<10x10xi32, strided<[?, 1], offset: ?>>
        func.call @callee0(%arg0) : (memref<10x10xi32, strided<[?, 1], offset: ?>>) -> ()
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-invariant-code-motion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
