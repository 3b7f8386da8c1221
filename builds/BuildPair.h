// Two builds of MLIR, compared case by case: this process's own, and another.

#ifndef LOOPFUZZ_BUILDS_BUILDPAIR_H
#define LOOPFUZZ_BUILDS_BUILDPAIR_H

#include "builds/OtherBuild.h"

namespace loopfuzz {

/// Besides in a pass, MLIR can crash while it reads the input or while the
/// harness calls it.
bool isFailure(const Verdict &verdict);

/// Whether one case fails in this build, next to the other.
struct FailureChange {
  enum class Effect : char { None, Worse, Better, FailsDifferently };
  Effect effect = Effect::None;
  Outcome own, other;

  /// Whether the builds leave different text, though this one does not fail.
  bool outputsDiffer() const {
    return !isFailure(own) && own.output != other.output;
  }
};

class BuildPair {
public:
  /// `program` is the other build's loopfuzz-case, and `tool` its `--opt`.
  BuildPair(Checker &checker, llvm::StringRef program, llvm::StringRef tool)
      : checker(checker), otherBuild(program, tool) {}

  /// Runs the other build once, on a case that has had the outcome `own` here.
  FailureChange suspect(const Case &subject, Outcome own,
                        const Request &request);

  /// Whether a suspected change shows in every one of many fresh runs.
  bool confirm(const FailureChange &suspected);

  /// Whether the other build passes the case that `failure` blames.
  bool passesOnOther(const Outcome &failure, const Request &request);

  /// Whether that case always fails here and never there. The first outcome
  /// there goes to `onOther`.
  bool failsOnlyHere(const Outcome &failure, Outcome *onOther = nullptr);

  Outcome checkOther(const Case &subject, const Request &request) {
    return otherBuild.ask({subject, request});
  }

  /// Whether the other build gives one output in many fresh runs, and this one
  /// never gives it. A pass whose output varies anyway does not.
  bool outputsAlwaysDiffer(const Case &subject);

private:
  enum class Side : char { Own, Other };

  Outcome checkAfresh(Side side, const Case &subject, const Request &request);
  bool alwaysFails(Side side, const Outcome &failure);
  bool neverFails(Side side, const Outcome &failure, Outcome *first = nullptr);
  bool isFreeOf(const Outcome &failure, const Outcome &outcome) const;

  Checker &checker;
  OtherBuild otherBuild;
  uint64_t freshRuns = 0;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_BUILDS_BUILDPAIR_H
