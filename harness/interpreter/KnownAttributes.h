// A new version of MLIR can give an old op a flag that changes its meaning. So
// the interpreter lists the attributes that it has taken into account.

#ifndef LOOPFUZZ_HARNESS_INTERPRETER_KNOWNATTRIBUTES_H
#define LOOPFUZZ_HARNESS_INTERPRETER_KNOWNATTRIBUTES_H

#include "mlir/IR/Operation.h"

namespace loopfuzz::interpreter {

/// An inherent attribute or a property of the op that is not in the list, and
/// does not have its default value. Empty if there is none.
llvm::StringRef findUnknownProperty(mlir::Operation *op);

/// An attribute that the op does not define in this version, though it lacks
/// the dialect's prefix that LangRef.md asks of a discardable one.
llvm::StringRef findStrayAttribute(mlir::Operation *op);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_HARNESS_INTERPRETER_KNOWNATTRIBUTES_H
