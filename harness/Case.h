// A case is the one format of the project: IR and a pipeline, written as an
// ordinary MLIR crash reproducer.

#ifndef LOOPFUZZ_HARNESS_CASE_H
#define LOOPFUZZ_HARNESS_CASE_H

#include "harness/Pipeline.h"

namespace loopfuzz {

struct Case {
  /// Textual IR, without the reproducer resource.
  std::string ir;
  /// Empty if the file named none.
  Pipeline pipeline;

  /// Takes the pipeline from the reproducer resource, or else from a leading
  /// `// pipeline:` comment. Does not parse the IR.
  static llvm::Expected<Case> parse(llvm::StringRef text);
  std::string str() const;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CASE_H
