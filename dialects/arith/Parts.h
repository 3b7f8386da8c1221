#ifndef LOOPFUZZ_DIALECTS_ARITH_PARTS_H
#define LOOPFUZZ_DIALECTS_ARITH_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addArithOps(OpTable &ops);
} // namespace interpreter

void addArithStatements(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_ARITH_PARTS_H
