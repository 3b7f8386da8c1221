#ifndef LOOPFUZZ_DIALECTS_VECTOR_PARTS_H
#define LOOPFUZZ_DIALECTS_VECTOR_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addVectorLaneOps(OpTable &ops);
void addVectorTransferOps(OpTable &ops);
} // namespace interpreter

void addVectorTransferStatements(Fuzzer &fuzzer);
void addVectorLaneStatements(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_VECTOR_PARTS_H
