// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong-calls; with non-affine accesses
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Node::hasStore asks hasEffect, which is false for a call, so MemRefDependenceGraph::init adds no edge from a call to a later nest that only loads or calls, and that nest moves above it.
//
// affine-loop-fusion must keep what this input computes.
//
// @main: external call 1, of @external0: operand 0 should be 0, but is 5
//   argument 0: i32 = 5
//   argument 1: memref<2x2x2xi32> = [21, 22, 23, 24, 25, 26, 27, 28]

module {
  func.func private @external0(i32)
  func.func @callee2(%arg0: i32) {
    call @external0(%arg0) : (i32) -> ()
    return
  }
  func.func @callee1(%arg0: i32) {
    call @callee2(%arg0) : (i32) -> ()
    return
  }
  func.func @callee0(%arg0: memref<2x2x2xi32>) {
    %c0_i32 = arith.constant 0 : i32
    call @callee1(%c0_i32) : (i32) -> ()
    return
  }
  func.func @main(%arg0: i32, %arg1: memref<2x2x2xi32>) {
    affine.for %arg2 = 0 to 2 {
      affine.store %arg0, %arg1[%arg2, 0, 0] : memref<2x2x2xi32>
    }
    call @callee0(%arg1) : (memref<2x2x2xi32>) -> ()
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg1[0, 0, 0] : memref<2x2x2xi32>
      func.call @callee1(%arg0) : (i32) -> ()
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
