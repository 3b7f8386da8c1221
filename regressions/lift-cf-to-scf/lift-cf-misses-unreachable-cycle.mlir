// RUN: loopfuzz repro %s
// OPEN: crash: user->getNumSuccessors() == 1 in transformToStructuredCFBranches
// OPEN: crash: Cannot destroy a value that still has uses in transformToStructuredCFBranches
// OPEN: hang: lift-cf-to-scf: leaves no output; with branches
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: checkTransformationPreconditions rejects only blocks without predecessors, so an unreachable cycle gets into a transformation that cannot handle it.
//
// lift-cf-to-scf must transform this input or decline it, and not crash.
//
// mlir/lib/Transforms/Utils/CFGToSCF.cpp:1179: Assertion `user->getNumSuccessors() == 1' failed.
//   #0 transformToStructuredCFBranches mlir/lib/Transforms/Utils/CFGToSCF.cpp:1179
//   #1 transformCFGToSCF mlir/lib/Transforms/Utils/CFGToSCF.cpp:1340
//   #2 LiftControlFlowToSCF::runOnOperation mlir/lib/Conversion/ControlFlowToSCF/ControlFlowToSCF.cpp:177
//   #3 LiftControlFlowToSCF::runOnOperation mlir/lib/Conversion/ControlFlowToSCF/ControlFlowToSCF.cpp:186
//   #4 LiftControlFlowToSCF::runOnOperation mlir/lib/Conversion/ControlFlowToSCF/ControlFlowToSCF.cpp:167

module {
  func.func @main(%arg0: i1) {
    return
  ^bb1(%0: index):  // no predecessors
    scf.execute_region {
      cf.cond_br %arg0, ^bb2, ^bb2
    ^bb1:  // pred: ^bb1
      cf.cond_br %arg0, ^bb1, ^bb2
    ^bb2:  // 3 preds: ^bb0, ^bb0, ^bb1
      scf.yield
    }
    return
  ^bb2(%1: index):  // no predecessors
    return
  ^bb3(%2: index):  // no predecessors
    return
  ^bb4(%3: index):  // no predecessors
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
