#ifndef LOOPFUZZ_DIALECTS_CF_PARTS_H
#define LOOPFUZZ_DIALECTS_CF_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addCfOps(OpTable &ops);
} // namespace interpreter

void addCfStatements(Fuzzer &fuzzer);
void addCfReductions(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_CF_PARTS_H
