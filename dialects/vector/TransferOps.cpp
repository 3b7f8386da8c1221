// The ops that move vectors to and from memrefs and tensors.

#include "dialects/vector/Parts.h"

#include "interpreter/VectorAccess.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

template <typename Op>
static VectorAccess getAccess(Decoder &d, Op op) {
  return {d, op.getBase(), d.indices(op.getIndices()), op.getVectorType()};
}

static void decodeMaskRegion(Decoder &d, Operation *op) {
  auto masked = cast<vector::MaskOp>(op);
  if (masked.getPassthru() ||
      !isa_and_present<VectorTransferOpInterface>(masked.getMaskableOp()))
    return d.reject(" around anything but a transfer");
  d.mask = masked.getMask();
  d.inlineRegion(masked.getMaskRegion(), d.slots(op->getResults()));
  d.mask = nullptr;
}

static void decodeTransfer(Decoder &d, Operation *op) {
  auto transfer = cast<VectorTransferOpInterface>(op);
  VectorAccess access = getAccess(d, transfer);
  access.setTransfer(d, transfer);
  if (auto read = dyn_cast<vector::TransferReadOp>(op))
    emitRead(d, access, read.getPadding());
  else
    emitWrite(d, access, transfer.getVector());
}

void addVectorTransferOps(OpTable &ops) {
  ops.addInterface<VectorTransferOpInterface>(decodeTransfer);
  ops["vector.mask"] = decodeMaskRegion;
  ops["vector.load"] = [](Decoder &d, Operation *op) {
    emitRead(d, getAccess(d, cast<vector::LoadOp>(op)), nullptr);
  };
  ops["vector.store"] = [](Decoder &d, Operation *op) {
    emitWrite(d, getAccess(d, cast<vector::StoreOp>(op)), op->getOperand(0));
  };
  ops["vector.maskedload"] = [](Decoder &d, Operation *op) {
    auto load = cast<vector::MaskedLoadOp>(op);
    VectorAccess access = getAccess(d, load);
    access.setMask(d, load.getMask());
    emitRead(d, access, load.getPassThru());
  };
  ops["vector.maskedstore"] = [](Decoder &d, Operation *op) {
    auto store = cast<vector::MaskedStoreOp>(op);
    VectorAccess access = getAccess(d, store);
    access.setMask(d, store.getMask());
    emitWrite(d, access, store.getValueToStore());
  };
  ops.addYields("vector.yield");
}

} // namespace loopfuzz::interpreter
