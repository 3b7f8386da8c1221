#ifndef LOOPFUZZ_FUZZERS_ENGINE_TARGET_H
#define LOOPFUZZ_FUZZERS_ENGINE_TARGET_H

#include "llvm/ADT/StringRef.h"

namespace loopfuzz {

/// Its name in the catalog, from the name that the program is run under.
llvm::StringRef getTargetName();

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_TARGET_H
