// Carries coverage from a worker, where the passes run, to its parent, where
// libFuzzer reads it. Only what a pass itself executes is carried.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_COUNTERS_H
#define LOOPFUZZ_HARNESS_SANDBOX_COUNTERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"

#include <vector>

namespace loopfuzz {

struct CounterHit {
  uint32_t index : 24;
  uint32_t count : 8;
};

/// This process's coverage counters.
llvm::MutableArrayRef<uint8_t> getCounters();

/// The start of the block that a counter counts.
uintptr_t getCountedAddress(unsigned counter);

void clearCounters();

/// The counters that are not zero.
using Coverage = std::vector<CounterHit>;
Coverage collectCounters();

/// The edges that some runs have reached between them.
class EdgeSet {
public:
  /// Returns the edges that are new to the set.
  std::vector<unsigned> add(llvm::ArrayRef<CounterHit> coverage);
  unsigned size() const { return count; }
  const llvm::BitVector &getBits() const { return bits; }

private:
  llvm::BitVector bits{static_cast<unsigned>(getCounters().size())};
  unsigned count = 0;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_COUNTERS_H
