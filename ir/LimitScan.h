#ifndef LOOPFUZZ_IR_LIMITSCAN_H
#define LOOPFUZZ_IR_LIMITSCAN_H

#include "llvm/Support/Error.h"

namespace loopfuzz {

/// Holds text to the limits before MLIR's parser, printer and passes recurse
/// over it. It knows only tokens, and leaves faulty syntax to the parser.
llvm::Error checkLimits(llvm::StringRef ir);

} // namespace loopfuzz

#endif // LOOPFUZZ_IR_LIMITSCAN_H
