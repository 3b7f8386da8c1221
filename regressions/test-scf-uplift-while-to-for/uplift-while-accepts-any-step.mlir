// RUN: loopfuzz repro %s
// OPEN: miscompile: test-scf-uplift-while-to-for: non-positive-step
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: upliftWhileToForLoop takes the counter's addend as the step of the scf.for without checking that it is positive.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/225256
//
// test-scf-uplift-while-to-for must keep what this input computes.
//
// @main: after the pass, 'scf.for' at line 3 has the step 0
//   argument 0: memref<i64> = [-19]
//   argument 1: i32 = 0
//   argument 2: i64 = 0

module {
  func.func @main(%arg0: memref<i64>, %arg1: i32, %arg2: i64) {
    %0 = scf.while (%arg3 = %arg1) : (i32) -> i32 {
      %1 = arith.cmpi slt, %arg3, %arg1 : i32
      scf.condition(%1) %arg3 : i32
    } do {
    ^bb0(%arg3: i32):
      %1 = arith.addi %arg3, %arg1 : i32
      affine.store %arg2, %arg0[] : memref<i64>
      scf.yield %1 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(test-scf-uplift-while-to-for))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
