// Shares time among passes. Coverage feedback alone would give it to the slow
// ones, since they have the most corpus entries.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_SCHEDULER_H
#define LOOPFUZZ_FUZZERS_ENGINE_SCHEDULER_H

#include "fuzzers/engine/Aim.h"
#include "harness/Outcome.h"
#include "harness/catalog/Catalog.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace loopfuzz {

class Scheduler {
public:
  explicit Scheduler(llvm::ArrayRef<const PassEntry *> passes);

  struct Slot {
    const PassEntry *pass;
    double seconds = 0;
    uint64_t executions = 0;
    llvm::BitVector reached;
    unsigned reachedCount = 0;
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

  /// The slot of the last pass of a pipeline; null if it is not fuzzed here.
  Slot *find(llvm::ArrayRef<PassCall> pipeline);

  /// The pass that is furthest behind its share.
  Slot &next();

  void remember(Slot &slot, llvm::StringRef corpusEntry);
  /// `text` is empty for a case that is not worth mutating.
  void noteReach(Slot &slot, Reach reach, llvm::StringRef text);
  void charge(Slot &slot, double seconds, const Outcome &outcome);

  llvm::MutableArrayRef<Slot> getSlots() { return slots; }

private:
  std::vector<Slot> slots;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_SCHEDULER_H
