// A case that has not been written down. Printing and parsing cost more than
// most passes, so fuzzing keeps its cases in this form for as long as it can.

#ifndef LOOPFUZZ_IR_DRAFT_H
#define LOOPFUZZ_IR_DRAFT_H

#include "ir/Case.h"
#include "ir/Context.h"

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

/// Parses a case once for all the jobs in a row that name it. A worker keeps
/// one for each `User`.
template <typename User>
class LastRead {
public:
  /// Null if the case is not valid.
  const Draft *get(const Case &written, mlir::MLIRContext &context) {
    if (written.ir != lastIR) {
      lastIR = written.ir;
      draft = llvm::expectedToOptional(Draft::read(written, context));
    }
    if (!draft)
      return nullptr;
    draft->pipeline = written.pipeline;
    return &*draft;
  }

private:
  std::optional<std::string> lastIR;
  std::optional<Draft> draft;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_IR_DRAFT_H
