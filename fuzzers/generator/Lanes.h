// What the statements on vectors and on tensors have in common.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_LANES_H
#define LOOPFUZZ_FUZZERS_GENERATOR_LANES_H

#include "fuzzers/generator/ProgramBuilder.h"

namespace loopfuzz {

using Shape = mlir::SmallVector<int64_t>;

Shape pickSmallShape(ProgramBuilder &b);
/// One to three sizes whose product is `count`.
Shape factorize(ProgramBuilder &b, int64_t count);
/// A scalar for each element.
Values pickScalars(ProgramBuilder &b, mlir::ShapedType type);
/// The first `count` entries of an index into `shape`.
mlir::SmallVector<mlir::OpFoldResult>
pickPosition(ProgramBuilder &b, llvm::ArrayRef<int64_t> shape, size_t count);
mlir::Value makeMask(ProgramBuilder &b, mlir::VectorType type);
/// Returns the vector, or extracts some of its lanes.
void observeVector(ProgramBuilder &b, mlir::Value lanes);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_LANES_H
