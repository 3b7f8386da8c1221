// A tool's standard error, which may be of any length, in bounded memory.

#ifndef LOOPFUZZ_HARNESS_RUNNER_TOOLLOG_H
#define LOOPFUZZ_HARNESS_RUNNER_TOOLLOG_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace loopfuzz {

/// Keeps the start, the end, and the text around the first of each mark.
class ToolLog {
public:
  explicit ToolLog(llvm::ArrayRef<llvm::StringRef> marks) : unseen(marks) {}

  void append(llvm::StringRef text);
  std::string str() const { return kept + pending; }

private:
  llvm::SmallVector<llvm::StringRef> unseen;
  std::string kept, pending;
  unsigned blocksToKeep = 1;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_RUNNER_TOOLLOG_H
