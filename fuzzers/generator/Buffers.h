// Buffers: those in scope, and new ones that fit the loops around.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_BUFFERS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_BUFFERS_H

#include "fuzzers/generator/BuilderPart.h"
#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/BuiltinTypes.h"

namespace loopfuzz {

/// Filling and comparing a larger buffer would take the interpreter too long.
constexpr int64_t maxElements = 256;

class Buffers : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  /// A live ranked buffer of scalars: one in scope, or a new one.
  mlir::Value pick(bool forWriting = false);
  bool isUsable(mlir::Value value, bool forWriting);
  /// Room for the loops around, or for a typical loop.
  mlir::SmallVector<int64_t> pickShape();
  /// A buffer whose contents are set and compared: an argument or a global.
  mlir::Value add(mlir::MemRefType type);
  mlir::Value addGlobal(mlir::MemRefType type, bool isPublic, bool isConstant);
  mlir::TypedAttr makeContents(mlir::ShapedType type);
  /// Its contents are not set.
  mlir::Value allocate(mlir::MemRefType type, bool onStack);
  void initialize(mlir::Value buffer);
  /// Most accesses go to `buffer`, unless it is null.
  [[nodiscard]] Mode<mlir::Value> focusOn(mlir::Value buffer) {
    return {focus, buffer};
  }
  mlir::Value getFocus() const { return focus; }

private:
  mlir::Value focus;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_BUFFERS_H
