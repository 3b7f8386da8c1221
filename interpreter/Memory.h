// What the ops that allocate, free and access memory have in common.

#ifndef LOOPFUZZ_INTERPRETER_MEMORY_H
#define LOOPFUZZ_INTERPRETER_MEMORY_H

#include "interpreter/Decoder.h"

namespace loopfuzz::interpreter {

void emitLoad(Decoder &d, Place place);
/// Stores the op's first operand.
void emitStore(Decoder &d, mlir::Operation *op, Place place);
void emitCopy(Decoder &d, mlir::Value source, mlir::Value target);

void emitAllocation(Decoder &d, mlir::Operation *op, Storage storage,
                    mlir::ValueRange dynamicSizes,
                    mlir::ValueRange symbolOperands);
template <typename Op, Storage Kind>
void decodeAllocation(Decoder &d, mlir::Operation *op) {
  auto allocation = mlir::cast<Op>(op);
  emitAllocation(d, op, Kind, allocation.getDynamicSizes(),
                 allocation.getSymbolOperands());
}
/// Frees the op's last operand.
void decodeDeallocation(Decoder &d, mlir::Operation *op);

/// The buffer of a `memref.global`, which is made on its first use in a run.
const View *getGlobal(Machine &m, mlir::Operation *global);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_MEMORY_H
