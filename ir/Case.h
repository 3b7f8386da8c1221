// A case is the one format of the project: IR and a pipeline, written as an
// ordinary MLIR crash reproducer.

#ifndef LOOPFUZZ_IR_CASE_H
#define LOOPFUZZ_IR_CASE_H

#include "ir/Pipeline.h"

namespace loopfuzz {

struct Case {
  /// Textual IR, without the reproducer resource.
  std::string ir;
  /// Empty if the file named none.
  Pipeline pipeline;

  /// Takes the pipeline from the reproducer resource, or else from a leading
  /// `// pipeline:` comment. Does not parse the IR, but refuses it if it is
  /// binary or past a limit.
  static llvm::Expected<Case> parse(llvm::StringRef text);
  /// Parses a file, or standard input for "-". Errors name the file.
  static llvm::Expected<Case> read(llvm::StringRef path, size_t maxBytes);
  std::string str() const;
  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.ir, self.pipeline);
  }
};

} // namespace loopfuzz

#endif // LOOPFUZZ_IR_CASE_H
