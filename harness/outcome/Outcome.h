// What came of running a case.

#ifndef LOOPFUZZ_HARNESS_OUTCOME_OUTCOME_H
#define LOOPFUZZ_HARNESS_OUTCOME_OUTCOME_H

#include "harness/sandbox/Counters.h"
#include "harness/sandbox/Stack.h"
#include "interpreter/Rules.h"
#include "ir/Case.h"
#include "support/Error.h"

namespace loopfuzz {

/// Of a pipeline's passes, the one with the highest kind speaks for the case.
enum class Kind : char {
  /// The output is the input. Only a quick check stops at that.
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
  /// For `BadInput`.
  Problem problem = Problem::Other;
  /// For `Unchecked`: the op or attribute that the interpreter does not know.
  std::string unknownName;
  /// For `Crash`: the code that failed, if the stack shows it.
  Frame site;

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.kind, self.symptom, self.detail, self.excuses,
                    self.problem, self.unknownName, self.site);
  }
};

Verdict describeBadInput(llvm::Error error);

/// The verdict on one pass of a pipeline.
struct Step : Verdict {
  /// The pass, and the IR just before it.
  Case subject;

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tuple_cat(Verdict::getFields(self), std::tie(self.subject));
  }
};

struct Outcome : Verdict {
  /// The pass that the verdict is about, and the IR just before it.
  Case blamed;
  /// What the last pass that ran left, if it left anything.
  std::string output;
  /// Whether the last pass that ran changed the IR.
  bool changed = false;
  /// Of all the passes, if it was asked for.
  Coverage coverage;
  /// Where that of the last pass that ran begins.
  size_t lastPassOffset = 0;
  /// The passes that ran, and those that an earlier one kept from running.
  std::vector<Step> steps;
  Pipeline unreached;

  llvm::ArrayRef<CounterHit> getLastPassCoverage() const {
    return llvm::ArrayRef(coverage).drop_front(lastPassOffset);
  }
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
  template <typename Self>
  static auto getFields(Self &self) {
    return std::tuple_cat(Verdict::getFields(self),
                          std::tie(self.blamed, self.output, self.changed,
                                   self.coverage, self.lastPassOffset,
                                   self.steps, self.unreached));
  }
};

/// Checks the passes in turn, until one leaves nothing to go on with.
/// `checkNext` gives nothing if it has no input for the pass.
Outcome checkInTurn(
    llvm::ArrayRef<PassCall> pipeline,
    llvm::function_ref<std::optional<Outcome>(const PassCall &)> checkNext);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_OUTCOME_OUTCOME_H
