#ifndef LOOPFUZZ_DIALECTS_MATH_PARTS_H
#define LOOPFUZZ_DIALECTS_MATH_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addMathOps(OpTable &ops);
} // namespace interpreter

void addMathStatements(Fuzzer &fuzzer);

inline const Feature mathFunctions, multiplyAdds, sinesAndCosines;

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_MATH_PARTS_H
