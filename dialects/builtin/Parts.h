#ifndef LOOPFUZZ_DIALECTS_BUILTIN_PARTS_H
#define LOOPFUZZ_DIALECTS_BUILTIN_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

void addBuiltinStatements(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_BUILTIN_PARTS_H
