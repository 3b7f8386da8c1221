// What came of running a case.

#ifndef LOOPFUZZ_HARNESS_OUTCOME_H
#define LOOPFUZZ_HARNESS_OUTCOME_H

#include "harness/Case.h"
#include "harness/interpreter/Rules.h"

namespace loopfuzz {

/// Of a pipeline's passes, the one with the highest kind speaks for the case.
enum class Kind : char {
  /// The output is the input to the letter. Only fuzzing stops at that.
  Unchanged,
  Clean,
  Undefined,
  Unchecked,
  Declined,

  Crash,
  InvalidIR,
  Miscompile,
  Hang,
  Nondeterministic,
  MissedRaise,

  /// The IR does not parse, or the pipeline cannot run.
  BadInput,
  /// loopfuzz's own code failed.
  Internal
};

llvm::StringRef getName(Kind kind);

inline bool isFinding(Kind kind) {
  return kind >= Kind::Crash && kind <= Kind::MissedRaise;
}

/// One oracle's word on one pass.
struct Verdict {
  Kind kind;
  /// What reduction keeps. For a crash it is the signature too.
  std::string symptom;
  /// The evidence, for people.
  std::string detail;
  /// The rules that kept a difference between input and output from counting.
  RuleSet excuses;
};

/// The verdict on one pass of a pipeline.
struct Step : Verdict {
  /// The pass, and the IR just before it.
  Case subject;
};

struct Outcome : Verdict {
  /// The pass that the verdict is about, and the IR just before it.
  Case blamed;
  /// What the last pass that ran left, if it left anything.
  std::string output;
  /// Whether the last pass that ran changed the IR.
  bool changed = false;
  /// The coverage counters that the passes hit, if asked for.
  std::string counters;
  /// Where those of the last pass that ran begin.
  size_t lastPassOffset = 0;
  /// The passes that ran, and those that an earlier one kept from running.
  /// Fuzzing does without both.
  std::vector<Step> steps;
  Pipeline unreached;

  llvm::StringRef getPass() const {
    return blamed.pipeline.empty() ? llvm::StringRef()
                                   : blamed.pipeline.front().name;
  }
  /// Whether no pass before `lastPass`, which ends the pipeline, stopped it.
  bool reaches(llvm::StringRef lastPass) const {
    return kind < Kind::Declined || getPass() == lastPass;
  }
  bool failsLike(const Outcome &other) const {
    return kind == other.kind && symptom == other.symptom;
  }
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_OUTCOME_H
