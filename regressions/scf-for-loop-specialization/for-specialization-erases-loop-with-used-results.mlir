// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in specializeForLoopForUnrolling
// OPEN: invalid-ir: scf-for-loop-specialization: operation's operand is unlinked
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: specializeForLoopForUnrolling clones the loop into an scf.if without results, and erases the original while its results have uses.
//
// scf-for-loop-specialization must transform this input or decline it, and not crash.
//
// operation destroyed but still has uses
//   #0 Operation::~Operation mlir/lib/IR/Operation.cpp:189
//   #1 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #2 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #3 OpState::erase include/mlir/IR/OpDefinition.h:135
//   #4 specializeForLoopForUnrolling mlir/lib/Dialect/SCF/Transforms/LoopSpecialization.cpp:106
//   #5 ForLoopSpecialization::runOnOperation mlir/lib/Dialect/SCF/Transforms/LoopSpecialization.cpp:335
//   #6 ForLoopSpecialization::runOnOperation mlir/lib/Dialect/SCF/Transforms/LoopSpecialization.cpp:335

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index) -> index {
    %0 = affine.min affine_map<() -> (0)>()
    %1 = scf.for %arg3 = %arg0 to %0 step %arg1 iter_args(%arg4 = %arg2) -> (index) {
      scf.yield %arg0 : index
    }
    return %1 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-specialization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
