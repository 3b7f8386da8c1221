// Runs the reductions to a fixpoint, keeping a case valid and interesting.

#ifndef LOOPFUZZ_MINIMIZER_MINIMIZER_H
#define LOOPFUZZ_MINIMIZER_MINIMIZER_H

#include "harness/sandbox/Sandbox.h"
#include "ir/Case.h"

#include <chrono>

namespace loopfuzz {

struct Minimizer {
  Sandbox &sandbox;
  llvm::function_ref<bool(const Case &)> isInteresting;
  /// Told of each smaller case, and of its number of ops.
  llvm::function_ref<void(const Case &, unsigned ops)> onProgress;
  /// The search settles for what it has after this long.
  std::chrono::seconds budget;

  struct Result {
    Case smallest;
    unsigned ops;
  };

  /// `start` must be interesting. Fails if this MLIR cannot read its IR.
  llvm::Expected<Result> minimize(const Case &start) const;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_MINIMIZER_MINIMIZER_H
