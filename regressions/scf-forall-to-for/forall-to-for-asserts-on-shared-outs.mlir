// RUN: loopfuzz repro %s
// OPEN: crash: incorrect # of argument replacement values in scf::forallToForLoop
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: forallToForLoop inlines the body with values for the induction variables only, and does not decline a loop with shared_outs.
//
// scf-forall-to-for must transform this input or decline it, and not crash.
//
// mlir/lib/IR/PatternMatch.cpp:330: Assertion `argValues.size() == source->getNumArguments() && "incorrect # of argument replacement values"' failed.
//   #0 RewriterBase::inlineBlockBefore mlir/lib/IR/PatternMatch.cpp:329
//   #1 scf::forallToForLoop mlir/lib/Dialect/SCF/Transforms/ForallToFor.cpp:44
//   #2 ForallToForLoop::runOnOperation mlir/lib/Dialect/SCF/Transforms/ForallToFor.cpp:63
//   #3 ForallToForLoop::runOnOperation mlir/lib/Dialect/SCF/Transforms/ForallToFor.cpp:62

module {
  func.func @main0(%arg0: tensor<4xi32>) {
    %0 = scf.forall (%arg1) in (2) shared_outs(%arg2 = %arg0) -> (tensor<4xi32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-forall-to-for))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
