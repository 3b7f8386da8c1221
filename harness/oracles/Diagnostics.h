#ifndef LOOPFUZZ_HARNESS_ORACLES_DIAGNOSTICS_H
#define LOOPFUZZ_HARNESS_ORACLES_DIAGNOSTICS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace loopfuzz {

/// The first line of a message, without what is particular to one case:
/// numbers, and the names and types that it quotes or brackets.
std::string generalizeMessage(llvm::StringRef message);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_ORACLES_DIAGNOSTICS_H
