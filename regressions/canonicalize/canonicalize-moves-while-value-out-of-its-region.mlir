// RUN: loopfuzz repro %s
// OPEN: invalid-ir: canonicalize: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: WhileMoveIfDown replaces an argument of the after region with the value that the scf.if yields, and only then forwards the values that the if uses. One from the before region is left out of scope.
//
// canonicalize must leave IR that verifies, prints and parses back.
//
// operand #1 does not dominate this use

module {
  func.func @main(%arg0: memref<i32>, %arg1: i1, %arg2: index, %arg3: i32) {
    %0 = scf.while (%arg4 = %arg2) : (index) -> index {
      %1 = scf.if %arg1 -> (index) {
        scf.yield %arg4 : index
      } else {
        scf.yield %arg2 : index
      }
      scf.condition(%arg1) %1 : index
    } do {
    ^bb0(%arg4: index):
      %1 = arith.addi %arg2, %arg4 : index
      affine.store %arg3, %arg0[] : memref<i32>
      scf.yield %1 : index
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
