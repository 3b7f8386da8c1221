#ifndef LOOPFUZZ_FUZZERS_GENERATOR_VALIDITY_H
#define LOOPFUZZ_FUZZERS_GENERATOR_VALIDITY_H

#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// Whether the module verifies, and has none of the ops that MLIR prints in a
/// form that it cannot parse. Looking for those is much cheaper than parsing.
bool isValidAndPrintable(mlir::ModuleOp module);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_VALIDITY_H
