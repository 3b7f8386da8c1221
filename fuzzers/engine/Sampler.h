// Picks, among the failing cases that look alike, the few worth reducing.
// Several faults can hide behind one pass and symptom, so the pick has to be
// varied.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_SAMPLER_H
#define LOOPFUZZ_FUZZERS_ENGINE_SAMPLER_H

#include "harness/outcome/Outcome.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"

namespace loopfuzz {

class Sampler {
public:
  bool admit(const Outcome &failure);

  /// Counts a failure that `admit` would turn down. Any other is left as if it
  /// had not been seen, and false is returned.
  bool dismiss(const Outcome &failure);

private:
  struct Group {
    uint64_t failures = 0;
    unsigned admitted = 0;
    /// The counters that every failure hit, and those that any did.
    llvm::BitVector always, ever;

    bool add(const Outcome &failure);
  };
  llvm::StringMap<Group> groups;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_SAMPLER_H
