// The fixed passes. Passes.td describes each.

#ifndef LOOPFUZZ_PASSES_PASSES_H
#define LOOPFUZZ_PASSES_PASSES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace loopfuzz {

#define GEN_PASS_DECL
#include "passes/Passes.h.inc"

void registerLoopfuzzPasses();

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_PASSES_H
