// What a pass may take for granted, in terms that the interpreter can check on
// each argument set. A set that breaks an assumption proves nothing.

#ifndef LOOPFUZZ_INTERPRETER_ASSUMPTIONS_H
#define LOOPFUZZ_INTERPRETER_ASSUMPTIONS_H

#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

struct Assumptions {
  /// Sequential loops of the input whose iterations must not conflict.
  llvm::DenseSet<mlir::Operation *> parallelLoops;
  /// Loops of the input that must run at least once.
  llvm::DenseSet<mlir::Operation *> nonEmptyLoops;
  /// Float reductions may be reassociated, so they must be exact.
  bool reassociatesFloats = false;
  /// The pass may change what a private function takes, returns or does. Only
  /// a pass that is known not to has its private functions run on their own.
  bool changesPrivateFunctions = true;
  /// The pass may erase public functions, or make them private.
  bool hidesPublicFunctions = false;
  /// Ops of the input that must not be executed.
  llvm::DenseSet<mlir::Operation *> unexecutedOps;
  /// The blocks or threads of a launch share the work of a mapped `scf.forall`.
  bool distributesForalls = false;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_INTERPRETER_ASSUMPTIONS_H
