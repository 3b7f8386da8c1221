// Moves the elements of vectors and tensors.

#ifndef LOOPFUZZ_INTERPRETER_ELEMENTS_H
#define LOOPFUZZ_INTERPRETER_ELEMENTS_H

#include "interpreter/Decoder.h"

namespace loopfuzz::interpreter {

/// Empty for a scalar.
ArrayRef<int64_t> getShape(mlir::Value value);

/// Where a lane of a result comes from. A negative position gives poison.
struct Lane {
  mlir::Value operand;
  int64_t position;
};

/// Most vector ops only move lanes, in a way that is known before they run.
void emitShuffle(Decoder &d, mlir::Operation *op,
                 llvm::function_ref<Lane(ArrayRef<int64_t>, int64_t)> findLane);
/// For an op that has an operand for each element.
void decodeFromElements(Decoder &d, mlir::Operation *op);

/// `index` selects an element or, if it is short, a part.
void emitExtract(Decoder &d, mlir::Operation *op, Slots index);
void emitInsert(Decoder &d, mlir::Operation *op, Slots index);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_ELEMENTS_H
