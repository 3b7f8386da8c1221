// A target's two jobs, free of libFuzzer: to make the next case and to run one.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_ENGINE_H
#define LOOPFUZZ_FUZZERS_ENGINE_ENGINE_H

#include "fuzzers/engine/Gate.h"
#include "fuzzers/engine/Recipe.h"
#include "fuzzers/engine/Reporter.h"
#include "fuzzers/engine/Sampler.h"

namespace loopfuzz {

struct EngineOptions {
  std::vector<const PassEntry *> passes;
  /// A program like mlir-opt, to run in place of the built-in passes.
  std::string tool;
  /// Set by a campaign.
  CampaignFolders campaign;
  std::string regressions;
  /// libFuzzer is merging corpora, and wants only each case's coverage.
  bool merging = false;
  /// The loopfuzz-case of a build to compare with, and its `--opt`.
  std::string other, otherTool;
  GateOptions gate;
};

class Engine {
public:
  explicit Engine(const EngineOptions &options);

  /// Screens cases that it makes, given one corpus entry or two, and returns
  /// the first that deserves to be written down. Empty if it could not be.
  std::string propose(llvm::StringRef entry, llvm::StringRef donor,
                      uint64_t seed);

  /// Leaves the passes' coverage in this process's counters. Returns whether
  /// the case may join the corpus.
  bool execute(llvm::StringRef text);

private:
  /// Returns whether that settles the case; else it has to be written down.
  bool screen(const Recipe &recipe, Scheduler::Account &account);
  std::string write(const Recipe &recipe);
  /// In seconds, by which passes are charged.
  double readClock();
  /// `request` is the one that showed the failure.
  void sample(const Outcome &failure, const Request &request);

  /// The passes that are fuzzed, if they are only some of a target's.
  std::vector<const PassEntry *> allowedPasses;
  const Request screening;
  Checker checker;
  Scheduler scheduler;
  /// The other build passes the failures that go to the second.
  Sampler sampler, introduced;
  EdgeSet corpusEdges;
  std::unique_ptr<Reporter> reporter;
  std::optional<BuildPair> builds;
  std::optional<Gate> gate;
  bool inCampaign, merging, usesTool;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_ENGINE_H
