// The interpreter's face to the oracles: does a pass's output refine its input?

#ifndef LOOPFUZZ_INTERPRETER_REFINEMENT_H
#define LOOPFUZZ_INTERPRETER_REFINEMENT_H

#include "interpreter/Assumptions.h"
#include "interpreter/Rules.h"

#include <map>

namespace loopfuzz {

namespace interpreter {
struct ArgumentSet;
} // namespace interpreter

/// How hard to search for arguments. `Thorough` tries the sets that `Quick`
/// tries and many more, so what fuzzing finds, confirmation finds too.
enum class Effort { Quick, Thorough };

/// A run of the input that can be repeated.
struct Witness {
  /// A function of the input.
  mlir::Operation *function;
  std::shared_ptr<const interpreter::ArgumentSet> arguments;
  /// What the run used.
  int64_t fuel;
};

/// The symptom of an `Unchecked` result if every function agreed on some runs,
/// but those runs left out code that the pass changed.
inline constexpr llvm::StringLiteral partlyCompared = "partly-compared";

/// The same if all was compared, but an op has an attribute that it does not
/// define.
inline constexpr llvm::StringLiteral withStrayAttribute = "stray-attribute";

/// An op or an attribute that the interpreter does not know.
struct Unknown {
  std::string name;
  /// For people.
  std::string detail;
};

struct Comparison {
  enum class Result {
    /// Each function that the pass changed was compared, on runs that executed
    /// the changed code, and none differed.
    Refines,
    Differs,
    /// No argument set makes such a function defined.
    Undefined,
    /// Not comparable: an unknown op, a changed signature, no fuel left.
    Unchecked
  };
  Result result;
  /// One of a few fixed hyphenated words, such as `wrong-value`.
  std::string symptom;
  /// For people: the arguments and the first difference, or the reason.
  std::string detail;
  /// The run that differs; for `Refines`, one that is beyond doubt, if any.
  std::optional<Witness> witness;
  /// For `Differs`: the op of the output whose behaviour is undefined, if any.
  mlir::Operation *undefinedOp = nullptr;
  /// For each rule that kept a difference from counting, the first such.
  std::map<Rule, std::string> excused;
  /// For `Unchecked`: the op or attribute that the interpreter does not know.
  std::string unknownName;

  static Comparison uncheckedFor(Unknown unknown,
                                 llvm::StringRef symptom = "") {
    Comparison comparison{Result::Unchecked, symptom.str(),
                          std::move(unknown.detail)};
    comparison.unknownName = std::move(unknown.name);
    return comparison;
  }
};

/// Both modules are valid, and live in one context. If the pass has changed no
/// function, all of them have to be defined.
Comparison compare(mlir::ModuleOp input, mlir::ModuleOp output,
                   const Assumptions &assumptions, Effort effort);

/// `Refines` if the module has a function, and each function that is run is
/// defined on some argument set; else `Undefined` or `Unchecked`.
Comparison checkDefined(mlir::ModuleOp module, Effort effort);

/// A run on which the two modules agree, which may be the same module. With
/// `isUnusual`, it is on special values, such as extreme integers and NaN.
std::optional<Witness> findWitness(mlir::ModuleOp input, mlir::ModuleOp output,
                                   const Assumptions &assumptions,
                                   bool isUnusual);

} // namespace loopfuzz

#endif // LOOPFUZZ_INTERPRETER_REFINEMENT_H
