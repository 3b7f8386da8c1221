// Where the C++ of the supported versions of MLIR differs. No other file asks
// for the version.

#ifndef LOOPFUZZ_VERSIONS_API_H
#define LOOPFUZZ_VERSIONS_API_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Config/llvm-config.h"

namespace loopfuzz {

inline constexpr unsigned mlirVersion = LLVM_VERSION_MAJOR;

/// Of a `gpu.launch` or a `gpu.func`.
template <typename Op>
llvm::ArrayRef<mlir::BlockArgument> getWorkgroupBuffers(Op op) {
#if LLVM_VERSION_MAJOR >= 23
  return op.getWorkgroupAttributionBBArgs();
#else
  return op.getWorkgroupAttributions();
#endif
}

/// Whether two ops in different modules differ only in their locations. An op
/// that claims to be commutative may be wrong, so the order of operands counts.
inline bool isSameIR(mlir::Operation *first, mlir::Operation *second) {
  using Equivalence = mlir::OperationEquivalence;
  Equivalence::Flags flags = Equivalence::IgnoreLocations;
#if LLVM_VERSION_MAJOR >= 23
  flags = Equivalence::Flags(flags | Equivalence::IgnoreCommutativity);
#endif
  return Equivalence::isEquivalentTo(first, second, flags);
}

/// Whether MathOps.td defines `math.clampf` with its two bounds the other way
/// round.
inline constexpr bool swapsClampBounds = mlirVersion < 23;

} // namespace loopfuzz

#endif // LOOPFUZZ_VERSIONS_API_H
