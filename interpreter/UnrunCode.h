// Finds code that a pass changed, and that no compared run has executed.

#ifndef LOOPFUZZ_INTERPRETER_UNRUNCODE_H
#define LOOPFUZZ_INTERPRETER_UNRUNCODE_H

#include "mlir/IR/Operation.h"

namespace loopfuzz::interpreter {

using Blocks = llvm::SmallPtrSet<mlir::Block *, 32>;

struct UnrunCode {
  /// The first block that other arguments might enter, and that the other
  /// version of the function does not have.
  mlir::Block *changed = nullptr;
  /// Whether any block was not entered, changed or not.
  bool exists = false;
};

/// `twin` is the function's other version, or null.
UnrunCode findUnrunCode(mlir::Operation *function, mlir::Operation *twin,
                        const Blocks &entered);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_UNRUNCODE_H
