// An edit changes a module in one place. It returns false, with the module
// still valid, if it found no such place. The caller verifies the result, so an
// edit need only be valid most of the time; but it tries to keep the program
// defined.

#ifndef LOOPFUZZ_FUZZERS_MUTATORS_EDITS_H
#define LOOPFUZZ_FUZZERS_MUTATORS_EDITS_H

#include "fuzzers/generator/ProgramBuilder.h"

namespace loopfuzz {

// Places.cpp

/// An op in a function, in front of which any statement may stand; null if none
/// is wanted. The builder is left in front of it.
mlir::Operation *pickOp(ProgramBuilder &b,
                        llvm::function_ref<bool(mlir::Operation *)> wanted);
/// Whether another value here could make an access stray, a divisor zero or a
/// loop endless.
bool isDelicate(mlir::OpOperand &use);
bool isDelicate(mlir::Value value);
/// Whether the op ends a block, frees memory, orders accesses or sets a shape.
bool isPinned(mlir::Operation *op);

// StructureEdits.cpp
bool insertStatement(ProgramBuilder &b);
bool insertNeededStatement(ProgramBuilder &b);
bool deleteOp(ProgramBuilder &b);
bool moveOp(ProgramBuilder &b);
bool duplicateOp(ProgramBuilder &b);
bool wrapOps(ProgramBuilder &b);
bool unwrapOp(ProgramBuilder &b);
bool addCarriedValue(ProgramBuilder &b);

// ValueEdits.cpp
bool rewireOperand(ProgramBuilder &b);
bool changeConstant(ProgramBuilder &b);
bool changeOperator(ProgramBuilder &b);
bool changeBufferType(ProgramBuilder &b);

// MapEdits.cpp
bool changeAccess(ProgramBuilder &b);
bool changeBounds(ProgramBuilder &b);
bool changeMap(ProgramBuilder &b);

// Splice.cpp
bool spliceFrom(ProgramBuilder &b, mlir::ModuleOp donor);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_MUTATORS_EDITS_H
