// The ops that access memory.

#include "dialects/affine/Parts.h"

#include "interpreter/Dma.h"
#include "interpreter/Memory.h"
#include "interpreter/VectorAccess.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

template <typename Op>
static Place getAffinePlace(Decoder &d, Operation *op) {
  auto access = cast<Op>(op);
  return {d.slot(access.getMemref()),
          d.map(access.getMap(), access.getIndices())};
}

template <typename Op>
static VectorAccess getAffineAccess(Decoder &d, Op op) {
  return {d, op.getMemRef(), d.map(op.getAffineMap(), op.getMapOperands()),
          op.getVectorType()};
}

void addAffineMemoryOps(OpTable &ops) {
  ops["affine.load"] = [](Decoder &d, Operation *op) {
    emitLoad(d, getAffinePlace<affine::AffineLoadOp>(d, op));
  };
  ops["affine.store"] = [](Decoder &d, Operation *op) {
    emitStore(d, op, getAffinePlace<affine::AffineStoreOp>(d, op));
  };
  ops["affine.vector_load"] = [](Decoder &d, Operation *op) {
    emitRead(d, getAffineAccess(d, cast<affine::AffineVectorLoadOp>(op)),
             nullptr);
  };
  ops["affine.vector_store"] = [](Decoder &d, Operation *op) {
    emitWrite(d, getAffineAccess(d, cast<affine::AffineVectorStoreOp>(op)),
              op->getOperand(0));
  };
  ops["affine.dma_start"] = [](Decoder &d, Operation *op) {
    auto dma = cast<affine::AffineDmaStartOp>(op);
    emitDmaStart(
        d,
        {{d.slot(dma.getSrcMemRef()),
          d.map(dma.getSrcMap(), dma.getSrcIndices())},
         {d.slot(dma.getDstMemRef()),
          d.map(dma.getDstMap(), dma.getDstIndices())},
         {d.slot(dma.getTagMemRef()),
          d.map(dma.getTagMap(), dma.getTagIndices())},
         d.slots(op->getOperands().take_back(dma.isStrided() ? 3 : 1))},
        dma.getSrcMemRef(), dma.getDstMemRef());
  };
  ops["affine.dma_wait"] = [](Decoder &d, Operation *op) {
    auto wait = cast<affine::AffineDmaWaitOp>(op);
    emitDmaWait(d, {d.slot(wait.getTagMemRef()),
                    d.map(wait.getTagMap(), wait.getTagIndices())});
  };
  // A prefetch is a hint, wherever it points.
  ops.addIgnored("affine.prefetch");
}

} // namespace loopfuzz::interpreter
