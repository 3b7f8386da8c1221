// Code that runs under a condition, or never.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_GUARDS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_GUARDS_H

#include "fuzzers/generator/ProgramBuilder.h"

namespace loopfuzz {

/// Each body gives what its branch yields. Returns the results.
Values buildIf(ProgramBuilder &b, mlir::Value test, mlir::TypeRange types,
               llvm::function_ref<Values()> thenBody,
               llvm::function_ref<Values()> elseBody);

/// A condition that never holds, though few passes can tell.
mlir::Value makeNever(ProgramBuilder &b);

/// Puts `body` behind a guard that never holds, or into a loop without trips.
void buildUnreached(ProgramBuilder &b, llvm::function_ref<void()> body);

/// Accesses an element, or asks for a dimension, just outside the buffer.
void strayFrom(ProgramBuilder &b, Access access);

/// The same, in code that never runs.
void emitGuardedStray(ProgramBuilder &b, mlir::Value buffer);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_GUARDS_H
