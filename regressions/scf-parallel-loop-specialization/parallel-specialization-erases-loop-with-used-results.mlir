// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in specializeParallelLoopForUnrolling
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: scf-parallel-loop-specialization: operation's operand is unlinked
// SIGNATURES: 2
// CAUSE: specializeParallelLoopForUnrolling clones the loop into an scf.if without results, and erases the original while its results have uses.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/205231
//
// scf-parallel-loop-specialization must transform this input or decline it, and not crash.
//
// operation destroyed but still has uses
//   #0 Operation::~Operation mlir/lib/IR/Operation.cpp:189
//   #1 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #2 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #3 OpState::erase include/mlir/IR/OpDefinition.h:135
//   #4 specializeParallelLoopForUnrolling mlir/lib/Dialect/SCF/Transforms/LoopSpecialization.cpp:75
//   #5 ParallelLoopSpecialization::runOnOperation mlir/lib/Dialect/SCF/Transforms/LoopSpecialization.cpp:328
//   #6 ParallelLoopSpecialization::runOnOperation mlir/lib/Dialect/SCF/Transforms/LoopSpecialization.cpp:327

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: i32) -> i32 {
    %0 = affine.min affine_map<() -> (0)>()
    %1 = scf.parallel (%arg3) = (%arg0) to (%0) step (%arg1) init (%arg2) -> i32 {
      scf.reduce(%arg2 : i32) {
      ^bb0(%arg4: i32, %arg5: i32):
        scf.reduce.return %arg2 : i32
      }
    }
    return %1 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-specialization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
