// Finds the attributes that the `OpTable` does not accept.

#ifndef LOOPFUZZ_INTERPRETER_KNOWNATTRIBUTES_H
#define LOOPFUZZ_INTERPRETER_KNOWNATTRIBUTES_H

#include "mlir/IR/Operation.h"

namespace loopfuzz::interpreter {

/// An inherent attribute or a property of the op that is not accepted, and
/// does not have its default value. Empty if there is none.
llvm::StringRef findUnknownProperty(mlir::Operation *op);

/// An attribute that the op does not define in this version, though it lacks
/// the dialect's prefix that LangRef.md asks of a discardable one.
llvm::StringRef findStrayAttribute(mlir::Operation *op);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_KNOWNATTRIBUTES_H
