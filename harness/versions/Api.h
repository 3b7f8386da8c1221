// Where the C++ of the supported versions of MLIR differs. No other file asks
// for the version.

#ifndef LOOPFUZZ_HARNESS_VERSIONS_API_H
#define LOOPFUZZ_HARNESS_VERSIONS_API_H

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

/// Whether the verifier can take this as a case of a switch. It keeps them in a
/// hash set, which used to reserve two values for itself.
inline bool isVerifiableCase([[maybe_unused]] int64_t value) {
#if LLVM_VERSION_MAJOR >= 23
  return true;
#else
  using Reserved = llvm::DenseMapInfo<int64_t>;
  return value != Reserved::getEmptyKey() &&
         value != Reserved::getTombstoneKey();
#endif
}

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_VERSIONS_API_H
