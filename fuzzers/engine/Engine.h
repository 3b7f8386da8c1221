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
  /// Set by a campaign: where to save samples of the findings.
  std::string samples;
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
  bool screen(const Recipe &recipe, Scheduler::Slot &slot);
  std::string write(const Recipe &recipe);
  /// In seconds, by which passes are charged.
  double readClock();
  void sample(const Outcome &failure);
  /// Returns whether any of them is new to the corpus.
  bool addEdges(const Outcome &outcome);

  /// The passes that are fuzzed, if they are only some of a target's.
  std::vector<const PassEntry *> company;
  Checker checker;
  Scheduler scheduler;
  /// The other build passes the failures that go to the second.
  Sampler sampler, introduced;
  llvm::BitVector edges;
  std::unique_ptr<Reporter> reporter;
  std::optional<BuildPair> builds;
  std::optional<Gate> gate;
  bool inCampaign, merging, usesTool;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_ENGINE_H
