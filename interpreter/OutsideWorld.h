// An external function is seen by the outside world. It adds one to each
// element of its memrefs, and returns values that its name decides.

#ifndef LOOPFUZZ_INTERPRETER_OUTSIDEWORLD_H
#define LOOPFUZZ_INTERPRETER_OUTSIDEWORLD_H

#include "interpreter/Decoder.h"

namespace loopfuzz::interpreter {

void decodeExternalCall(Decoder &d, mlir::Operation *op, StringRef name);

/// An op that prints is a call of a function with the op's name.
void decodePrint(Decoder &d, mlir::Operation *op);

/// Result `position` of every call of an external function.
int64_t getExternalResult(StringRef name, unsigned position);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_OUTSIDEWORLD_H
