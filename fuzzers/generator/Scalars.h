// Scalar values, and the ops that compute them.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_SCALARS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_SCALARS_H

#include "fuzzers/generator/BuilderPart.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace loopfuzz {

inline bool isScalar(mlir::Type type) {
  return type.isSignlessIntOrIndex() || type.isF16() || type.isF32() ||
         type.isF64();
}

/// Whether it is a scalar, and no constant.
bool isComputed(mlir::Value value);

class Scalars : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  mlir::Type pickElementType();
  /// `value`, cut to the width of `type`.
  mlir::TypedAttr getNumberAttr(mlir::Type type, int64_t value);
  mlir::Value constant(mlir::Type type, int64_t value);
  mlir::Value index(int64_t value);
  int64_t pickNumber();
  /// For a switch: at times a number that only its upper bits tell from a small
  /// one.
  int64_t pickCase();
  /// Some value of this type: one in scope, a converted one or a constant.
  mlir::Value pick(mlir::Type type);
  /// A value that depends on memory and on the loops around.
  mlir::Value compute(mlir::Type type);
  mlir::Value convert(mlir::Value value, mlir::Type type);
  /// Depends on both, and mostly on their order. Has the type of `first`.
  mlir::Value combine(mlir::Value first, mlir::Value second);
  mlir::Value condition();
  mlir::Value binary(llvm::StringRef name, mlir::Value lhs, mlir::Value rhs);
  mlir::arith::AtomicRMWKind pickReduction(mlir::Type type);
  mlir::Value reduce(mlir::arith::AtomicRMWKind kind, mlir::Value lhs,
                     mlir::Value rhs);
  /// Poison at times, in a case that has it.
  mlir::Value orPoison(mlir::Value value);
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_SCALARS_H
