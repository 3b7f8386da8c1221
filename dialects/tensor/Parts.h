#ifndef LOOPFUZZ_DIALECTS_TENSOR_PARTS_H
#define LOOPFUZZ_DIALECTS_TENSOR_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addTensorOps(OpTable &ops);
} // namespace interpreter

void addTensorStatements(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_TENSOR_PARTS_H
