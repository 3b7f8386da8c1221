// Loads and stores that are in bounds and free of races.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_ACCESSES_H
#define LOOPFUZZ_FUZZERS_GENERATOR_ACCESSES_H

#include "fuzzers/generator/BuilderPart.h"
#include "fuzzers/generator/Indices.h"
#include "mlir/IR/BuiltinTypes.h"

namespace loopfuzz {

/// One element of a buffer.
struct Access {
  mlir::Value buffer;
  Exprs subscripts;

  explicit operator bool() const { return bool(buffer); }
  mlir::Type getType() const {
    return mlir::cast<mlir::MemRefType>(buffer.getType()).getElementType();
  }
};

class Accesses : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  /// In bounds and free of races; null if `buffer` has no such element.
  Access find(mlir::Value buffer, bool forWriting);
  Access pick(bool forWriting);
  /// The same access in another nest, where `to` takes the place of `from`;
  /// null if it would be out of bounds or out of scope.
  Access translate(const Access &access, mlir::ValueRange from,
                   mlir::ValueRange to);
  mlir::Value load(const Access &access);
  void store(mlir::Value value, const Access &access);
  /// Stores a computed value, often one that depends on the old one.
  void update(const Access &target);
  /// For `buffer`, unless it is null.
  [[nodiscard]] Mode<mlir::Value> keepSubscriptsConstant(mlir::Value buffer) {
    return {constantlyIndexed, buffer};
  }

private:
  Values getSharers(mlir::Value buffer, mlir::Operation *&outermost);
  Access claimElement(mlir::Value buffer, Values sharers);
  bool usesAffineOp(const Access &access);

  mlir::Value constantlyIndexed;
  /// The element that is about to be stored to.
  Access pendingWrite;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_ACCESSES_H
