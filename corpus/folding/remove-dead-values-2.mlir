module {
  memref.global @global0 : memref<6x1xi16> = dense<[[6], [5], [8], [-2], [9], [8]]>
  func.func private @external0(i16) -> i16
  func.func private @callee2(%arg0: memref<4x6xi16>, %arg1: index, %arg2: i16, %arg3: i16) -> (index, index) {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @global0 : memref<6x1xi16>
    %1 = arith.index_cast %arg3 : i16 to index
    %2 = memref.load %0[%c0, %c0] : memref<6x1xi16>
    %3 = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%1]
    memref.store %2, %arg0[%3, %c0] : memref<4x6xi16>
    return %c0, %c4 : index, index
  }
  func.func private @callee1(%arg0: memref<4x6xi16>, %arg1: index) -> (index, index) {
    %c2_i16 = arith.constant 2 : i16
    %c1 = arith.constant 1 : index
    %0 = arith.index_cast %arg1 : index to i16
    %1:2 = call @callee2(%arg0, %c1, %0, %c2_i16) : (memref<4x6xi16>, index, i16, i16) -> (index, index)
    return %1#0, %1#1 : index, index
  }
  func.func private @callee0(%arg0: memref<4x6xi16>, %arg1: i16, %arg2: i16) -> (index, index) {
    %c1 = arith.constant 1 : index
    %0:2 = call @callee1(%arg0, %c1) : (memref<4x6xi16>, index) -> (index, index)
    return %0#0, %0#1 : index, index
  }
  func.func @main(%arg0: memref<4x6xi16>, %arg1: index) -> index {
    %c0 = arith.constant 0 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 mod 4 + 1)>()[%arg1]
    %1 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%arg1, %0]
    %2 = memref.load %arg0[%c0, %1] : memref<4x6xi16>
    %3 = call @external0(%2) : (i16) -> i16
    %c2_i16 = arith.constant 2 : i16
    %4:2 = call @callee0(%arg0, %c2_i16, %3) : (memref<4x6xi16>, i16, i16) -> (index, index)
    return %4#1 : index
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
