// From version to version, ops move attributes between their dictionary and
// keywords of their own. This lets one version read what another wrote, and
// knows no op: it tries each way to write them, and the parser judges.

#ifndef LOOPFUZZ_VERSIONS_RESPELLING_H
#define LOOPFUZZ_VERSIONS_RESPELLING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace loopfuzz {

/// `error` is what `read` said of `ir`, and starts with "line N: ". Calls it on
/// other spellings, line for line, until it returns no error or none is left.
void tryOtherSpellings(
    llvm::StringRef ir, llvm::StringRef error,
    llvm::function_ref<std::string(const std::string &)> read);

} // namespace loopfuzz

#endif // LOOPFUZZ_VERSIONS_RESPELLING_H
