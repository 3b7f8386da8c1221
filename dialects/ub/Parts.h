#ifndef LOOPFUZZ_DIALECTS_UB_PARTS_H
#define LOOPFUZZ_DIALECTS_UB_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addUbOps(OpTable &ops);
} // namespace interpreter

void addUbStatements(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_UB_PARTS_H
