// The interpreter's face to the oracles: does a pass's output refine its input?

#ifndef LOOPFUZZ_HARNESS_INTERPRETER_REFINEMENT_H
#define LOOPFUZZ_HARNESS_INTERPRETER_REFINEMENT_H

#include "harness/interpreter/Assumptions.h"

namespace loopfuzz {

/// How hard to search for arguments. The sets that `Thorough` tries start with
/// those that `Quick` tries, so what fuzzing finds, confirmation finds too.
enum class Effort { Quick, Thorough };

/// A run of the input that can be repeated.
struct Witness {
  /// A `func.func` of the input.
  mlir::Operation *function;
  unsigned argumentSet;
  /// What the run used.
  int64_t fuel;
};

struct Comparison {
  enum class Result {
    /// At least one argument set was compared, and none differed.
    Refines,
    Differs,
    /// No argument set makes the input defined.
    Undefined,
    /// Not comparable: an unknown op, a changed signature, no fuel left.
    Unchecked
  };
  Result result;
  /// For `Differs`: one of a few fixed hyphenated words, such as `wrong-value`.
  std::string symptom;
  /// For people: the arguments and the first difference, or the reason.
  std::string detail;
  /// The run that differs; for `Refines`, one that is beyond doubt, if any.
  std::optional<Witness> witness;
};

/// Both modules are valid, and live in one context.
Comparison compare(mlir::ModuleOp input, mlir::ModuleOp output,
                   const Assumptions &assumptions, Effort effort);

/// `Refines` if the module has a function, and each function that is run is
/// defined on some argument set; else `Undefined` or `Unchecked`.
Comparison checkDefined(mlir::ModuleOp module, Effort effort);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_INTERPRETER_REFINEMENT_H
