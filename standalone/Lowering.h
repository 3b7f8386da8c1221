// The way from a standalone program to the LLVM dialect, by stock MLIR's
// passes.

#ifndef LOOPFUZZ_STANDALONE_LOWERING_H
#define LOOPFUZZ_STANDALONE_LOWERING_H

#include "ir/Pipeline.h"

namespace loopfuzz {

/// The same call, with its buffers in the default memory space: stock MLIR
/// cannot lower a `memref.dealloc` in another.
PassCall avoidMemorySpaces(PassCall call);

/// Pipelines that may lower the program to the LLVM dialect, the most likely
/// first. Those without the `suspects` come before those with them.
std::vector<std::string> getLowerings(llvm::StringRef program,
                                      llvm::ArrayRef<PassCall> suspects);

} // namespace loopfuzz

#endif // LOOPFUZZ_STANDALONE_LOWERING_H
