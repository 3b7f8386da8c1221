// RUN: loopfuzz repro %s
// OPEN: invalid-ir: remove-dead-values: branch has N operands for successor #N but target block has N
// OPEN: crash: expected the op to have no live results in processSimpleOp
// OPEN: crash: incorrect # of argument replacement values in simplifyBrToBlockWithSinglePred
// OPEN: crash: value in GreedyPatternRewriteDriver::processWorklist
// OPEN: invalid-ir: remove-dead-values: a value has the wrong type for its user
// OPEN: crash: SEGV in SimplifyPassThroughCondBranch::matchAndRewrite
// OPEN: crash: SEGV in simplifyPassThroughBr
// OPEN: crash: value in canonicalizeMapOrSetAndOperands
// OPEN: crash: invalid index for value range in collapseBranch
// OPEN: invalid-ir: remove-dead-values: type mismatch for bb argument #N of successor #N
// OPEN: crash: dyn_cast on a non-existent value in ConvertTrivialIfToSelect::matchAndRewrite
// OPEN: crash: dyn_cast on a non-existent value in collapseBranch
// OPEN: crash: SEGV in arith::TruncIOp::fold
// OPEN: crash: SEGV in simplifyPassThroughSwitch
// OPEN: crash: incorrect fold result type in GreedyPatternRewriteDriver::processWorklist
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: processBranchOp erases a block argument if the operand on one incoming edge is dead, although other edges still pass one or the argument is used.
// WAS OPEN: invalid-ir: remove-dead-values: failed to verify that all of {true_value false_value result} have same type
//
// remove-dead-values must leave IR that verifies, prints and parses back.
//
// branch has 1 operands for successor #0, but target block has 0

module {
  func.func @main(%arg0: i32, %arg1: i32) {
    %0 = arith.cmpi eq, %arg0, %arg0 : i32
    cf.cond_br %0, ^bb1(%arg0 : i32), ^bb1(%arg1 : i32)
  ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb0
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
