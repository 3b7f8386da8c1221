#ifndef LOOPFUZZ_DIALECTS_SCF_PARTS_H
#define LOOPFUZZ_DIALECTS_SCF_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addScfOps(OpTable &ops);
} // namespace interpreter

void addScfBranchStatements(Fuzzer &fuzzer);
void addScfLoopStatements(Fuzzer &fuzzer);
void addScfReductions(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_SCF_PARTS_H
