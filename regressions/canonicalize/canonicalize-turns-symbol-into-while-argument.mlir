// RUN: loopfuzz repro %s
// OPEN: invalid-ir: canonicalize: operand is no valid dimension or symbol
// OPEN: invalid-ir: remove-dead-values: operand is no valid dimension or symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: WhileMoveIfDown passes the values that the scf.if uses as arguments of the after region, where they are no longer valid affine symbols or dimensions.
//
// canonicalize must leave IR that verifies, prints and parses back.
//
// 'affine.for' op operand cannot be used as a symbol

module {
  func.func @main(%arg0: memref<i32>, %arg1: index, %arg2: i1, %arg3: i32) {
    scf.while : () -> () {
      %0 = arith.addi %arg1, %arg1 : index
      scf.if %arg2 {
        affine.for %arg4 = 0 to %0 {
          affine.store %arg3, %arg0[] : memref<i32>
        }
      }
      scf.condition(%arg2)
    } do {
      scf.yield
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
