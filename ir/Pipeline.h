// A pass pipeline as a flat list, so that its passes can run one at a time.

#ifndef LOOPFUZZ_IR_PIPELINE_H
#define LOOPFUZZ_IR_PIPELINE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace loopfuzz {

/// One pass with its options.
struct PassCall {
  std::string name;
  /// Each is `key=value` or a bare flag.
  std::vector<std::string> options;
  /// The ops that the pass is nested in below the module, outermost first.
  std::vector<std::string> nesting;

  /// The value of an option; "true" for a bare flag.
  std::optional<llvm::StringRef> getOption(llvm::StringRef key) const;
  /// As it stands inside `builtin.module(...)`.
  std::string str() const;
  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.name, self.options, self.nesting);
  }
};

using Pipeline = std::vector<PassCall>;

/// Reads `--pass-pipeline` syntax, in which `builtin.module(...)` is optional.
llvm::Expected<Pipeline> parsePipeline(llvm::StringRef text);

/// What a call means if commas or semicolons were put between its options:
/// those at an option's edge, before a `key=` and, if asked, before a bare
/// word.
PassCall separateOptions(const PassCall &call, bool beforeFlags);

std::string printPipeline(llvm::ArrayRef<PassCall> pipeline);

} // namespace loopfuzz

#endif // LOOPFUZZ_IR_PIPELINE_H
