// RUN: loopfuzz repro %s
// OPEN: crash: must implement handleTerminator in the case of multiple inlined blocks in InlinerInterface::handleTerminator
// ON 22: open
// ON 23: open
// ON 24: open as hang: inline: leaves no output
// SIGNATURES: 2
// CAUSE: UBInlinerInterface lets every ub op be inlined, but has no handleTerminator for a ub.unreachable that ends one of the callee's blocks.
//
// inline must transform this input or decline it, and not crash.
//
// must implement handleTerminator in the case of multiple inlined blocks
// UNREACHABLE executed at include/mlir/Transforms/DialectInlinerInterface.h.inc:70!
//   #0 DialectInlinerInterface::handleTerminator include/mlir/Transforms/DialectInlinerInterface.h.inc:69
//   #1 InlinerInterface::handleTerminator mlir/lib/Transforms/Utils/InliningUtils.cpp:133
//   #2 inlineRegionImpl mlir/lib/Transforms/Utils/InliningUtils.cpp:364
//   #3 inlineCall mlir/lib/Transforms/Utils/InliningUtils.cpp:557
//   #4 Inliner::Impl::inlineCallsInSCC mlir/lib/Transforms/Utils/Inliner.cpp:651
//   #5 Inliner::Impl::inlineSCC mlir/lib/Transforms/Utils/Inliner.cpp:477
//   #6 Inliner::doInlining mlir/lib/Transforms/Utils/Inliner.cpp:761
//   #7 runTransformOnCGSCCs mlir/lib/Transforms/Utils/Inliner.cpp:294
//   #8 Inliner::doInlining mlir/lib/Transforms/Utils/Inliner.cpp:760
//   #9 InlinerPass::runOnOperation mlir/lib/Transforms/InlinerPass.cpp:151

module {
  func.func @callee0() {
    return
  ^bb1:  // no predecessors
    ub.unreachable
  }
  func.func @main() {
    call @callee0() : () -> ()
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline{default-pipeline=cse})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
