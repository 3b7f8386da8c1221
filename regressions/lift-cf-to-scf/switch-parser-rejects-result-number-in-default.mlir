// RUN: loopfuzz repro %s
// OPEN: invalid-ir: does not parse back: result number not allowed in argument list
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: parseSwitchOpCases forbids result numbers among the default block's operands, so a cf.switch that passes it one result of a multi-result op does not parse back.
// FIX: https://github.com/llvm/llvm-project/pull/224581
//
// lift-cf-to-scf must leave IR that verifies, prints and parses back.
//
// The output does not parse back: line 26: result number not allowed in argument list
// module {
//   func.func @main(%arg0: index, %arg1: i1) {
//     %0 = ub.poison : i32
//     %c2_i32 = arith.constant 2 : i32
//     %1 = ub.poison : index
//     %c1_i32 = arith.constant 1 : i32
//     %c0_i32 = arith.constant 0 : i32
//     %2:2 = scf.while (%arg2 = %1, %arg3 = %0) : (index, i32) -> (index, i32) {
//       %4:3 = scf.if %arg1 -> (index, i32, i32) {
//         scf.yield %arg0, %c2_i32, %c0_i32 : index, i32, i32
//       } else {
//         %6:3 = scf.if %arg1 -> (index, i32, i32) {
//           scf.yield %1, %c0_i32, %c1_i32 : index, i32, i32

module {
  func.func @main(%arg0: index, %arg1: i1) {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb2
    cf.cond_br %arg1, ^bb3(%arg0 : index), ^bb2
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg1, ^bb1, ^bb4
  ^bb3(%0: index):  // pred: ^bb1
    ub.unreachable
  ^bb4:  // pred: ^bb2
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(lift-cf-to-scf)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
