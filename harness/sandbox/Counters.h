// Carries coverage from a worker, where the passes run, to its parent, where
// libFuzzer reads it. Only what a pass itself executes is carried.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_COUNTERS_H
#define LOOPFUZZ_HARNESS_SANDBOX_COUNTERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace loopfuzz {

struct CounterHit {
  uint32_t index : 24;
  uint32_t count : 8;
};

/// This process's coverage counters.
llvm::MutableArrayRef<uint8_t> getCounters();

void clearCounters();

/// Appends a CounterHit to `hits` for each counter that is not zero.
void collectCounters(std::string &hits);

inline llvm::ArrayRef<CounterHit> asCounterHits(const std::string &hits) {
  return {reinterpret_cast<const CounterHit *>(hits.data()),
          hits.size() / sizeof(CounterHit)};
}

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_COUNTERS_H
