// Chooses the argument sets on which a function is run, and gives each its
// fuel.

#ifndef LOOPFUZZ_INTERPRETER_SEARCH_H
#define LOOPFUZZ_INTERPRETER_SEARCH_H

#include "interpreter/Execution.h"
#include "interpreter/Refinement.h"

namespace loopfuzz::interpreter {

/// What came of an argument set.
enum class Progress : uint8_t {
  None,
  /// The input is defined on it, and it was compared.
  Proof,
  /// The same, but there is code that no set has run yet.
  PartialProof,
  /// No more sets are wanted.
  Done
};

/// Runs `input` on set after set, and calls `visit` after each run. `output`
/// may be null; the numbers that it brings in, such as tile sizes, decide how
/// large some sets are.
void searchArguments(Execution &input, const Function *output,
                     const Arguments &arguments, Effort effort,
                     llvm::function_ref<Progress(const ArgumentSet &)> visit);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_SEARCH_H
