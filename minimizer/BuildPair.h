// Two builds of MLIR, compared case by case: this process's own, and another
// that answers from a long-lived process of its loopfuzz-case.

#ifndef LOOPFUZZ_MINIMIZER_BUILDPAIR_H
#define LOOPFUZZ_MINIMIZER_BUILDPAIR_H

#include "harness/Checker.h"

namespace loopfuzz {

/// Besides in a pass, MLIR can crash while it reads the input or while the
/// harness calls it.
bool isFailure(const Verdict &verdict);

/// How one case does in this build, next to the other.
struct Contrast {
  enum class Change : char { None, Worse, Better, FailsDifferently };
  Change change = Change::None;
  Outcome own, other;

  /// Whether the builds leave different text, though this one does not fail.
  bool outputsDiffer() const {
    return !isFailure(own) && own.output != other.output;
  }
};

class BuildPair {
public:
  /// `program` is the other build's loopfuzz-case, and `tool` its `--opt`.
  BuildPair(Checker &checker, llvm::StringRef program, llvm::StringRef tool);
  BuildPair(const BuildPair &) = delete;
  ~BuildPair();

  /// The other end: answers on standard input, a socket, until it closes.
  static void serve(Checker &checker);

  /// Runs the other build once, on a case that has had the outcome `own` here.
  Contrast suspect(const Case &subject, Outcome own, const Rigor &rigor);

  /// Whether a suspected change shows in every one of many fresh runs.
  bool confirm(const Contrast &suspected);

  /// Whether the other build passes the case that `failure` blames.
  bool sparesOther(const Outcome &failure, const Rigor &rigor);

  /// Whether that case always fails here and never there.
  bool failsOnlyHere(const Outcome &failure);

  Outcome checkOther(const Case &subject, const Rigor &rigor) {
    return check(Side::Other, subject, rigor);
  }

  /// Whether the other build gives one output in many fresh runs, and this one
  /// never gives it. A pass whose output varies anyway does not.
  bool outputsAlwaysDiffer(const Case &subject);

private:
  enum class Side : char { Own, Other };

  /// A `shuffle` other than 0 asks for a fresh worker with a heap of its own.
  Outcome check(Side side, const Case &subject, const Rigor &rigor,
                uint64_t shuffle = 0);
  Message receive();
  bool alwaysFails(Side side, const Outcome &failure);
  bool neverFails(Side side, const Outcome &failure);
  bool spares(const Outcome &outcome, const Outcome &failure) const;

  Checker &checker;
  bool mayReadOtherIR;
  pid_t server = 0;
  int channel = -1;
  uint64_t freshRuns = 0;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_MINIMIZER_BUILDPAIR_H
