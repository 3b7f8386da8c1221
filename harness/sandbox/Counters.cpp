#include "harness/sandbox/Counters.h"

#include "llvm/Support/Endian.h"

using namespace loopfuzz;

// The linker defines these around the compiler's counters.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];

llvm::MutableArrayRef<uint8_t> loopfuzz::getCounters() {
  return {__start___sancov_cntrs, __stop___sancov_cntrs};
}

void loopfuzz::clearCounters() {
  llvm::MutableArrayRef<uint8_t> counters = getCounters();
  std::memset(counters.data(), 0, counters.size());
}

void loopfuzz::collectCounters(std::string &hits) {
  llvm::SmallVector<CounterHit, 4096> found;
  const uint8_t *counters = getCounters().data();
  uint32_t size = getCounters().size();
  for (uint32_t start = 0; start < size; start += sizeof(uint64_t)) {
    // Nearly all are zero, so skip them a word at a time.
    uint32_t end = std::min<uint32_t>(start + sizeof(uint64_t), size);
    if (end < size && !llvm::support::endian::read64le(counters + start))
      continue;
    for (uint32_t index = start; index < end; ++index)
      if (counters[index])
        found.push_back({index, counters[index]});
  }
  hits.append(reinterpret_cast<const char *>(found.data()),
              found.size_in_bytes());
}
