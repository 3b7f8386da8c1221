#ifndef LOOPFUZZ_DIALECTS_AFFINE_PARTS_H
#define LOOPFUZZ_DIALECTS_AFFINE_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addAffineIndexOps(OpTable &ops);
void addAffineControlOps(OpTable &ops);
void addAffineMemoryOps(OpTable &ops);
} // namespace interpreter

void addAffineLoopStatements(Fuzzer &fuzzer);
void addAffineIndexStatements(Fuzzer &fuzzer);
void addAffineIdentityStatements(Fuzzer &fuzzer);
void addAffineMapReductions(Fuzzer &fuzzer);
void addAffineReductions(Fuzzer &fuzzer);
void addAffineAvoidedFaults(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_AFFINE_PARTS_H
