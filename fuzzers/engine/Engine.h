// A target's two jobs, free of libFuzzer: to make the next case and to run one.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_ENGINE_H
#define LOOPFUZZ_FUZZERS_ENGINE_ENGINE_H

#include "fuzzers/engine/Gate.h"
#include "fuzzers/engine/Reporter.h"
#include "fuzzers/engine/Sampler.h"

namespace loopfuzz {

struct EngineOptions {
  std::vector<const PassEntry *> passes;
  /// A program like mlir-opt, to run in place of the built-in passes.
  std::string tool;
  /// Set by a campaign: where to save samples of the findings.
  std::string samples;
  std::string regressions;
  /// libFuzzer is merging corpora, and wants only each case's coverage.
  bool merging = false;
  GateOptions gate;
};

class Engine {
public:
  explicit Engine(const EngineOptions &options);

  /// Makes a case, given one corpus entry or two. Empty if it could not.
  std::string propose(llvm::StringRef entry, llvm::StringRef donor,
                      uint64_t seed);

  /// Leaves the passes' coverage in this process's counters. Returns whether
  /// the case may join the corpus.
  bool execute(llvm::StringRef text);

private:
  void sample(const Outcome &failure);

  Checker checker;
  Scheduler scheduler;
  Sampler sampler;
  std::unique_ptr<Reporter> reporter;
  std::optional<Gate> gate;
  bool inCampaign, merging;
  /// Whether only some of a target's passes are fuzzed.
  bool narrowed;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_ENGINE_H
