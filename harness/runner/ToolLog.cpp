#include "harness/runner/ToolLog.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstring>

using namespace llvm;
using namespace loopfuzz;

/// Enough for the frames of a stack that say where a crash is.
static constexpr size_t blockBytes = 1 << 16;

void ToolLog::append(StringRef text) {
  pending += text;
  for (; pending.size() >= 2 * blockBytes; pending.erase(0, blockBytes)) {
    size_t before = unseen.size();
    erase_if(unseen, [&](StringRef mark) {
      return memmem(pending.data(), 2 * blockBytes, mark.data(), mark.size());
    });
    // A new mark is in the second block: keep that one and its neighbours.
    if (unseen.size() < before)
      blocksToKeep = 3;
    if (blocksToKeep > 0) {
      kept.append(pending, 0, blockBytes);
      --blocksToKeep;
    }
  }
}
