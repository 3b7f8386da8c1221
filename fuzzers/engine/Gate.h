// What a target does for `loopfuzz gate`: it compares this build, the changed
// one, with the unchanged one, and saves the cases on which they differ.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_GATE_H
#define LOOPFUZZ_FUZZERS_ENGINE_GATE_H

#include "builds/BuildPair.h"
#include "builds/ChangedCode.h"
#include "fuzzers/engine/Sampler.h"

namespace loopfuzz {

struct GateOptions {
  /// The file that `ChangedCode` reads.
  std::string changedLines;
  /// The folder for the cases.
  std::string differences;
};

class Gate {
public:
  Gate(Checker &checker, BuildPair &builds, const GateOptions &options)
      : checker(checker), builds(builds), changedCode(options.changedLines),
        folder(options.differences) {}

  /// Sees every failure, and the other cases that are written down.
  /// Returns how near the case came to the change.
  Reach observe(const Case &subject, const Request &request,
                const Outcome &outcome);

  /// Of the case's last pass alone. Any pass can follow one that reaches the
  /// change, and deserves no time for that.
  Reach getReach(llvm::StringRef lastPass, const Outcome &outcome) const;

private:
  void save(llvm::StringRef prefix, const Case &subject) const;
  /// Whether few cases so far had different outputs in the way that this has.
  bool isNewDifference(const Case &subject, const FailureChange &change);

  Checker &checker;
  BuildPair &builds;
  ChangedCode changedCode;
  std::string folder;
  /// Of the changes that do not fail the gate, a few examples will do.
  Sampler others;
  llvm::StringMap<unsigned> differences;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_GATE_H
