// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in transformToStructuredCFBranches
//
// lift-cf-to-scf must transform this input or decline it, and not crash.
//
// include/mlir/IR/UseDefLists.h:198: Assertion `use_empty() && "Cannot destroy a value that still has uses!"' failed.
//   #0 IRObjectWithUseList::~IRObjectWithUseList include/mlir/IR/UseDefLists.h:198
//   #1 Block::~Block mlir/lib/IR/Block.cpp:25
//   #2 Block::erase mlir/lib/IR/Block.cpp:68
//   #3 transformToStructuredCFBranches mlir/lib/Transforms/Utils/CFGToSCF.cpp:965
//   #4 transformCFGToSCF mlir/lib/Transforms/Utils/CFGToSCF.cpp:1340
//   #5 LiftControlFlowToSCF::runOnOperation mlir/lib/Conversion/ControlFlowToSCF/ControlFlowToSCF.cpp:177
//   #6 LiftControlFlowToSCF::runOnOperation mlir/lib/Conversion/ControlFlowToSCF/ControlFlowToSCF.cpp:186
//   #7 LiftControlFlowToSCF::runOnOperation mlir/lib/Conversion/ControlFlowToSCF/ControlFlowToSCF.cpp:167

module {
  func.func @main(%arg0: index, %arg1: i1) {
    return
  ^bb1(%0: index):  // pred: ^bb4
    cf.br ^bb2(%arg0 : index)
  ^bb2(%1: index):  // pred: ^bb1
    return
  ^bb3(%2: index):  // pred: ^bb3
    cf.cond_br %arg1, ^bb3(%arg0 : index), ^bb5(%arg0 : index)
  ^bb4(%3: index):  // pred: ^bb4
    cf.cond_br %arg1, ^bb4(%arg0 : index), ^bb1(%arg0 : index)
  ^bb5(%4: index):  // pred: ^bb3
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
