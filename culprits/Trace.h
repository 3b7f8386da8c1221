// Runs a pass, and records how it changes the IR, piece by piece.

#ifndef LOOPFUZZ_CULPRITS_TRACE_H
#define LOOPFUZZ_CULPRITS_TRACE_H

#include "harness/sandbox/Counters.h"
#include "harness/sandbox/Worker.h"
#include "ir/Case.h"

namespace loopfuzz {

/// Return addresses, innermost first.
using Addresses = std::vector<uintptr_t>;

/// A part of a pass's run that ends with other IR than it began with.
struct Rewrite {
  enum class Maker : char { Pattern, Folder, Other };
  Maker maker = Maker::Other;
  /// Of the pattern, or of the op that was folded.
  std::string name;
  /// Who asked for the fold.
  Addresses caller;
  /// Who inserted or erased each op.
  std::vector<Addresses> edits;
  Coverage coverage;
  /// The first affine expression that came out wrong, as "X to Y".
  std::string wrongAffine;
  /// The function of AffineExpr.cpp that is in charge of it.
  std::string affineSimplifier;
  /// In the generic syntax, since they need not be valid.
  std::string irBefore, irAfter;

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.maker, self.name, self.caller, self.edits,
                    self.coverage, self.wrongAffine, self.affineSimplifier,
                    self.irBefore, self.irAfter);
  }
};

/// `step` has one pass. A dialect conversion is one rewrite, since its IR means
/// nothing halfway.
std::vector<Rewrite> traceRewrites(Worker &worker, const Case &step);

} // namespace loopfuzz

#endif // LOOPFUZZ_CULPRITS_TRACE_H
