// What the parts of a `ProgramBuilder` have in common.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_BUILDERPART_H
#define LOOPFUZZ_FUZZERS_GENERATOR_BUILDERPART_H

#include "mlir/IR/ValueRange.h"
#include "llvm/Support/SaveAndRestore.h"

namespace loopfuzz {

class ProgramBuilder;

using Values = mlir::SmallVector<mlir::Value>;

/// A change to how code is written, which lasts for as long as this lives.
template <typename T>
using Mode = llvm::SaveAndRestore<T>;

class BuilderPart {
public:
  explicit BuilderPart(ProgramBuilder &b) : b(b) {}

protected:
  ProgramBuilder &b;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_BUILDERPART_H
