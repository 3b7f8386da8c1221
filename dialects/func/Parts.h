#ifndef LOOPFUZZ_DIALECTS_FUNC_PARTS_H
#define LOOPFUZZ_DIALECTS_FUNC_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addFuncOps(OpTable &ops);
} // namespace interpreter

void addFuncStatements(Fuzzer &fuzzer);
void addFuncReductions(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_FUNC_PARTS_H
