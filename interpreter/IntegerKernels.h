#ifndef LOOPFUZZ_INTERPRETER_INTEGERKERNELS_H
#define LOOPFUZZ_INTERPRETER_INTEGERKERNELS_H

#include "interpreter/OpTable.h"

namespace loopfuzz::interpreter {

/// The dialects whose integer ops mean the same, under other names.
enum class IntegerNames { Arith, Index };

void addIntegerKernels(OpTable &ops, IntegerNames names);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_INTEGERKERNELS_H
