#ifndef LOOPFUZZ_DIALECTS_GPU_PARTS_H
#define LOOPFUZZ_DIALECTS_GPU_PARTS_H

#include "extension/Fuzzer.h"

namespace loopfuzz {

namespace interpreter {
void addGpuOps(OpTable &ops);
} // namespace interpreter

void addGpuStatements(Fuzzer &fuzzer);

/// Replaces the module's transform script with one that maps its foralls, or
/// with none if no pass of `pipeline` runs a script.
void updateTransformScript(mlir::ModuleOp module, const Pipeline &pipeline,
                           Random &random);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_GPU_PARTS_H
