// Chains of the nests that numerical code is made of: maps, transposes,
// stencils, broadcasts, reductions and contractions over buffers of one size.
// Their tidy bounds and subscripts let dependence analyses reach a verdict.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_KERNELS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_KERNELS_H

#include "fuzzers/generator/ProgramBuilder.h"

namespace loopfuzz {

void buildKernelChain(ProgramBuilder &b, LoopKind kind, mlir::Type element);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_KERNELS_H
