// Code that decides where to go on.

#ifndef LOOPFUZZ_INTERPRETER_BRANCHES_H
#define LOOPFUZZ_INTERPRETER_BRANCHES_H

#include "interpreter/Decoder.h"

namespace loopfuzz::interpreter {

void jumpUnless(Decoder &d, Slot condition, const Instruction *target);

/// Runs the op's first region if the condition holds, and else its second.
void decodeBranches(Decoder &d, mlir::Operation *op, Slot condition);

/// Returns a label for each case, and then one for the default, to be placed.
ArrayRef<Instruction *> emitSwitch(Decoder &d, Slot selector,
                                   ArrayRef<int64_t> cases);

/// For an op that runs its one region once.
void decodeScope(Decoder &d, mlir::Operation *op);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_BRANCHES_H
