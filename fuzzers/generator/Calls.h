// Calls of new functions.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_CALLS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_CALLS_H

#include "fuzzers/generator/ProgramBuilder.h"

namespace loopfuzz {

/// Calls a new private function with these operands.
void emitCallWith(ProgramBuilder &b, mlir::ValueRange operands);

/// Passes `operand` to a new function without a body.
void emitExternalCallWith(ProgramBuilder &b, mlir::Value operand);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_CALLS_H
