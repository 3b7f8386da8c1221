#ifndef LOOPFUZZ_DIALECTS_INDEX_PARTS_H
#define LOOPFUZZ_DIALECTS_INDEX_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addIndexOps(OpTable &ops);
} // namespace interpreter

void addIndexStatements(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_INDEX_PARTS_H
