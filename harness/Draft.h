// A case that has not been written down. Printing and parsing cost more than
// most passes, so fuzzing keeps its cases in this form for as long as it can.

#ifndef LOOPFUZZ_HARNESS_DRAFT_H
#define LOOPFUZZ_HARNESS_DRAFT_H

#include "harness/Case.h"
#include "harness/Context.h"

namespace loopfuzz {

struct Draft {
  /// Valid, and can be printed.
  Module module;
  Pipeline pipeline;

  static llvm::Expected<Draft> read(const Case &written,
                                    mlir::MLIRContext &context) {
    llvm::Expected<Module> module = parseModule(written.ir, context);
    if (!module)
      return module.takeError();
    return Draft{std::move(*module), written.pipeline};
  }

  Case write() const { return {printModule(*module), pipeline}; }
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_DRAFT_H
