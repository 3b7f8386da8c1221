// Stack traces: of this program's workers, and as another tool printed them.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_STACK_H
#define LOOPFUZZ_HARNESS_SANDBOX_STACK_H

#include "mlir/Support/LLVM.h"

#include <string>
#include <vector>

namespace loopfuzz {

struct Frame {
  /// Qualified, without parameters and template arguments.
  std::string function;
  /// Empty for code without debug information.
  std::string file;
  unsigned line = 0;

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.function, self.file, self.line);
  }
};

/// Whether it is general code that all passes use, and that fails only when its
/// caller misuses it.
bool isUtility(const Frame &frame);

/// Innermost first, with inlined calls, from below the crash handlers down to
/// the pass manager.
using Stack = std::vector<Frame>;

Stack symbolize(llvm::ArrayRef<uintptr_t> addresses);

/// Reads the first trace in the output of a sanitizer or of LLVM's handler.
Stack parseStack(llvm::StringRef log);

std::string printStack(const Stack &stack);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_STACK_H
