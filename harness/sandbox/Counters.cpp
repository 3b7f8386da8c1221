#include "harness/sandbox/Counters.h"

#include "llvm/Support/Endian.h"

using namespace loopfuzz;

// The linker defines these around the compiler's counters.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];

llvm::MutableArrayRef<uint8_t> loopfuzz::getCounters() {
  return {__start___sancov_cntrs, __stop___sancov_cntrs};
}

namespace {
/// The compiler writes one for each counter, in the counters' order.
struct CountedBlock {
  uintptr_t address, flags;
};
} // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const CountedBlock __start___sancov_pcs[];

uintptr_t loopfuzz::getCountedAddress(unsigned counter) {
  return __start___sancov_pcs[counter].address;
}

void loopfuzz::clearCounters() {
  llvm::MutableArrayRef<uint8_t> counters = getCounters();
  std::memset(counters.data(), 0, counters.size());
}

Coverage loopfuzz::collectCounters() {
  llvm::SmallVector<CounterHit, 4096> found;
  const uint8_t *counters = getCounters().data();
  uint32_t size = getCounters().size();
  auto read = [&](uint32_t at) {
    return llvm::support::endian::read64le(counters + at);
  };
  uint32_t index = 0;
  // Nearly all are zero, so skip them a cache line at a time.
  for (; index + 64 <= size; index += 64) {
    if (!(read(index) | read(index + 8) | read(index + 16) | read(index + 24) |
          read(index + 32) | read(index + 40) | read(index + 48) |
          read(index + 56)))
      continue;
    for (uint32_t start = index; start < index + 64; start += 8)
      for (uint64_t word = read(start); word;) {
        uint32_t byte = llvm::countr_zero(word) / 8;
        found.push_back({start + byte, counters[start + byte]});
        word &= ~(uint64_t(0xff) << byte * 8);
      }
  }
  for (; index < size; ++index)
    if (counters[index])
      found.push_back({index, counters[index]});
  return {found.begin(), found.end()};
}

std::vector<unsigned> EdgeSet::add(llvm::ArrayRef<CounterHit> coverage) {
  std::vector<unsigned> added;
  for (CounterHit hit : coverage)
    if (!bits.test(hit.index)) {
      bits.set(hit.index);
      added.push_back(hit.index);
    }
  count += added.size();
  return added;
}
