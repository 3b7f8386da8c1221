// RUN: loopfuzz repro %s
// OPEN: nondeterministic: remove-dead-values: output varies
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Runs on one scf.while with unused results differ in which values they remove.
//
// remove-dead-values must give this input the same output every time.
//
// Two runs differ at line 4 of the output:
//     %1:3 = scf.while (%arg4 = %arg2, %arg5 = %0) : (i32, index) -> (i32, index, index) {
//     %1 = scf.while : () -> i32 {

module {
  func.func @callee0(%arg0: index, %arg1: memref<i32>, %arg2: i32, %arg3: i1) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0:3 = scf.while (%arg4 = %arg2, %arg5 = %arg0) : (i32, index) -> (i32, index, index) {
      %1 = arith.addi %arg4, %c0_i32 : i32
      scf.condition(%arg3) %1, %arg0, %arg0 : i32, index, index
    } do {
    ^bb0(%arg4: i32, %arg5: index, %arg6: index):
      %1 = arith.index_cast %arg5 : index to i32
      affine.store %1, %arg1[] : memref<i32>
      scf.yield %arg2, %arg0 : i32, index
    }
    return %0#0 : i32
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
