// Says in a few words what a pass did to a reduced case, and what is unusual
// about that case. All that a reduced case still holds is needed for the
// failure, but much of it, such as the store that makes a wrong value visible,
// is chance. The words leave that out, so that the cases of one fault get the
// same words.

#ifndef LOOPFUZZ_HARNESS_SIGNATURES_EFFECT_H
#define LOOPFUZZ_HARNESS_SIGNATURES_EFFECT_H

#include "harness/Pipeline.h"
#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// `output` is null if the pass left none.
std::string describeEffect(mlir::ModuleOp input, const PassCall &call,
                           mlir::ModuleOp output);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SIGNATURES_EFFECT_H
