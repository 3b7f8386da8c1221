// Lets a CPU run GPU code whose threads never meet.

#ifndef LOOPFUZZ_STANDALONE_LAUNCHES_H
#define LOOPFUZZ_STANDALONE_LAUNCHES_H

#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// Replaces each `gpu.launch` that holds no other GPU op, and no mapped forall,
/// by loops over its blocks and threads.
void replaceLaunchesByLoops(mlir::ModuleOp module);

} // namespace loopfuzz

#endif // LOOPFUZZ_STANDALONE_LAUNCHES_H
