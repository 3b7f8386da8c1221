// Runs one function, before and after a pass, on the sets of a search.

#ifndef LOOPFUZZ_INTERPRETER_FUNCTIONCHECK_H
#define LOOPFUZZ_INTERPRETER_FUNCTIONCHECK_H

#include "interpreter/Refinement.h"
#include "interpreter/Symbols.h"
#include "interpreter/UnrunCode.h"

namespace loopfuzz::interpreter {

/// What the runs of all of a module's functions have in common.
struct Evidence {
  /// The blocks, of input and output, that a compared run has entered.
  Blocks entered;
  /// Whether a function could behave in other ways than it did in its runs.
  bool dependsOnArguments = false;
  /// Whether an output could not be compared where its input was defined.
  bool hasGap = false;
  /// As `Program::strayAttribute`, of any function.
  std::optional<Unknown> strayAttribute;
  /// The compared run on unusual values that did the most work.
  std::optional<Witness> unusual;
};

/// Compares the function with `output`. If that is null, it only looks for one
/// run on which the function is defined.
Comparison checkFunction(const Member &input, mlir::Operation *output,
                         const Assumptions &assumptions, Effort effort,
                         Evidence &evidence);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_FUNCTIONCHECK_H
