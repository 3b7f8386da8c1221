#ifndef LOOPFUZZ_DIALECTS_MEMREF_PARTS_H
#define LOOPFUZZ_DIALECTS_MEMREF_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addMemrefMemoryOps(OpTable &ops);
void addMemrefViewOps(OpTable &ops);
} // namespace interpreter

void addMemrefMemoryStatements(Fuzzer &fuzzer);
void addMemrefViewStatements(Fuzzer &fuzzer);
void addMemrefReductions(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_MEMREF_PARTS_H
