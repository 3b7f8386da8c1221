#include "passes/Passes.h"

namespace loopfuzz {
#define GEN_PASS_REGISTRATION
#include "passes/Passes.h.inc"
} // namespace loopfuzz

void loopfuzz::registerLoopfuzzPasses() { registerFixedPasses(); }
