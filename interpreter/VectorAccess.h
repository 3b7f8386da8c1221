// Moves vectors to and from memrefs and tensors.

#ifndef LOOPFUZZ_INTERPRETER_VECTORACCESS_H
#define LOOPFUZZ_INTERPRETER_VECTORACCESS_H

#include "interpreter/Decoder.h"
#include "mlir/Interfaces/VectorInterfaces.h"

namespace loopfuzz::interpreter {

struct VectorAccess {
  ShapedSlot base;
  bool isTensor;
  Map subscripts;
  ArrayRef<int64_t> shape;
  /// The dimension of the base that each of the vector's runs along, or -1.
  ArrayRef<int64_t> dims;
  /// Transfers only: for each dimension of the base, whether lanes that leave
  /// it are left out. Loads and stores have no such rule.
  ArrayRef<bool> mayLeave;
  bool isTransfer = false;
  std::optional<ShapedSlot> mask;
  ArrayRef<int64_t> maskStrides;

  VectorAccess(Decoder &d, mlir::Value memory, Map subscripts,
               mlir::Type vectorType);
  void setMask(Decoder &d, mlir::Value value);
  void setTransfer(Decoder &d, mlir::VectorTransferOpInterface transfer);
  /// Visits the lanes that take part. An address is missing if it is outside
  /// the buffer and the op is no transfer. False if the op is on a tensor, and
  /// has invalid operands: it is speculatable, and so gives poison.
  bool forEachLane(
      Machine &m, const View &view,
      mlir::function_ref<void(int64_t, std::optional<int64_t>)> visit) const;
};

/// `otherwise` gives the lanes that are left out, and may be null.
void emitRead(Decoder &d, const VectorAccess &access, mlir::Value otherwise);
void emitWrite(Decoder &d, const VectorAccess &access, mlir::Value vector);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_VECTORACCESS_H
