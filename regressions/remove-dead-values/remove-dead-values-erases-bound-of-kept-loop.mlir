// RUN: loopfuzz repro %s
// OPEN: invalid-ir: remove-dead-values: null operand found
// OPEN: crash: SEGV in ParallelOpSingleOrZeroIterationDimsFolder::matchAndRewrite
// OPEN: crash: SEGV in CombineIfs::matchAndRewrite
// OPEN: crash: dyn_cast on a non-existent value in transform::TransformDialect::verifyOperationAttribute
// OPEN: crash: SEGV in CombineNestedIfs::matchAndRewrite
// OPEN: crash: SEGV in ForallOpSingleOrZeroIterationDimsFolder::matchAndRewrite
// OPEN: crash: SEGV in MergeNestedParallelLoops::matchAndRewrite
// ON 22: open
// ON 23: open as miscompile: remove-dead-values: poison-use
// ON 24: open as miscompile: remove-dead-values: poison-use
// SIGNATURES: 2
// CAUSE: processRegionBranchOp keeps a loop that only reads memory, or an unreachable scf.if, but the constants that give its bounds, step or condition count as dead and are erased.
//
// remove-dead-values must leave IR that verifies, prints and parses back.
//
// null operand found

module {
  func.func @main(%arg0: memref<i32>, %arg1: index, %arg2: index) {
    %c1 = arith.constant 1 : index
    scf.for %arg3 = %arg1 to %arg2 step %c1 {
      %0 = affine.load %arg0[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(remove-dead-values{canonicalize=false})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
