// Shares time among passes. Coverage feedback alone would give it to the slow
// ones, since they have the most corpus entries.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_SCHEDULER_H
#define LOOPFUZZ_FUZZERS_ENGINE_SCHEDULER_H

#include "builds/ChangedCode.h"
#include "catalog/Catalog.h"
#include "harness/outcome/Outcome.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace loopfuzz {

class Scheduler {
public:
  explicit Scheduler(llvm::ArrayRef<const PassEntry *> passes);

  /// What one pass has cost and brought.
  struct Account {
    const PassEntry *pass;
    double seconds = 0;
    uint64_t executions = 0;
    EdgeSet reached;
    llvm::StringSet<> symptoms;
    /// Corpus entries of this pass that libFuzzer has lately offered.
    std::deque<std::string> material;
    /// Under a gate: how near the pass has come to the change, and the latest
    /// cases that came so near.
    Reach reach = Reach::Nothing;
    std::deque<std::string> nearest;

    double getWeight() const;
    /// Of how many cases it pays to run the smallest. A slow pass is mostly one
    /// that compares all pairs of accesses, and its faults need only a few.
    unsigned getDraws() const;
  };

  /// The account of the last pass of a pipeline; null if it is not fuzzed here.
  Account *find(llvm::ArrayRef<PassCall> pipeline);

  /// The pass that is furthest behind its share.
  Account &next();

  void remember(Account &account, llvm::StringRef corpusEntry);
  /// `text` is empty for a case that is not worth mutating.
  void noteReach(Account &account, Reach reach, llvm::StringRef text);
  void charge(Account &account, double seconds, const Outcome &outcome);

  llvm::MutableArrayRef<Account> getAccounts() { return accounts; }

private:
  std::vector<Account> accounts;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_SCHEDULER_H
