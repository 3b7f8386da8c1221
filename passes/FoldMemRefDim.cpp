// fold-memref-dim: carries sizes forward from each memref to its views.

#include "passes/AffineOperands.h"
#include "passes/Passes.h"
#include "passes/Traversal.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace loopfuzz {
#define GEN_PASS_DEF_FOLDMEMREFDIMPASS
#include "passes/Passes.h.inc"
} // namespace loopfuzz

using namespace mlir;
using namespace loopfuzz;

namespace {
/// Computes the sizes of each memref where it is defined, so that a chain of
/// views is followed once. Sizes that nobody asks for are erased at the end.
class DimFolder {
public:
  explicit DimFolder(MLIRContext *context) : builder(context) {}
  void run(Region &body);

private:
  using Sizes = SmallVector<OpFoldResult, 4>;

  OpFoldResult getKnownSize(Value memref, int64_t dim);
  OpFoldResult getSize(Value memref, int64_t dim, Location loc);
  OpFoldResult multiply(OpFoldResult lhs, OpFoldResult rhs, Location loc);
  Sizes computeSizes(Operation *op);
  void fold(memref::DimOp op);

  OpBuilder builder;
  DenseMap<Value, Sizes> knownSizes;
  Leftovers leftovers;
};
} // namespace

/// Null if only the memref itself can tell, or if it has no such dimension.
OpFoldResult DimFolder::getKnownSize(Value memref, int64_t dim) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (type && dim < type.getRank() && !type.isDynamicDim(dim))
    return builder.getIndexAttr(type.getDimSize(dim));
  auto known = knownSizes.find(memref);
  if (known == knownSizes.end() || dim >= int64_t(known->second.size()))
    return {};
  return known->second[dim];
}

OpFoldResult DimFolder::getSize(Value memref, int64_t dim, Location loc) {
  if (OpFoldResult size = getKnownSize(memref, dim))
    return size;
  Value size = memref::DimOp::create(builder, loc, memref, dim);
  leftovers.add(size);
  return size;
}

OpFoldResult DimFolder::multiply(OpFoldResult lhs, OpFoldResult rhs,
                                 Location loc) {
  std::optional<int64_t> left = getConstantIntValue(lhs);
  std::optional<int64_t> right = getConstantIntValue(rhs);
  if (left && right)
    return builder.getIndexAttr(uint64_t(*left) * uint64_t(*right));
  if (left == 1 || right == 1)
    return left ? rhs : lhs;
  Value factor = getValueOrCreateConstantIndexOp(builder, loc, lhs);
  Value product = arith::MulIOp::create(
      builder, loc, factor, getValueOrCreateConstantIndexOp(builder, loc, rhs));
  leftovers.add(product);
  return product;
}

/// The operands that give the dynamic sizes of the result of `op`, in order.
static std::optional<ValueRange> getDynamicSizeOperands(Operation *op) {
  if (auto alloc = dyn_cast<memref::AllocOp>(op))
    return alloc.getDynamicSizes();
  if (auto alloca = dyn_cast<memref::AllocaOp>(op))
    return alloca.getDynamicSizes();
  if (isa<memref::ReallocOp>(op))
    return op->getOperands().drop_front();
  if (auto view = dyn_cast<memref::ViewOp>(op))
    return view.getSizes();
  // A subview drops static unit dimensions only. Whichever those are, the
  // dynamic ones all stay.
  if (auto subview = dyn_cast<memref::SubViewOp>(op))
    return subview.getSizes();
  return std::nullopt;
}

/// The sizes of the memref that `op` makes; empty if unknown.
DimFolder::Sizes DimFolder::computeSizes(Operation *op) {
  auto type = cast<BaseMemRefType>(op->getResult(0).getType());
  if (std::optional<ValueRange> operands = getDynamicSizeOperands(op))
    return getMixedValues(type.getShape(), *operands, builder);
  if (auto cast = dyn_cast<memref::ReinterpretCastOp>(op))
    return cast.getMixedSizes();
  if (auto expand = dyn_cast<memref::ExpandShapeOp>(op))
    return getMixedValues(expand.getStaticOutputShape(),
                          expand.getOutputShape(), builder);

  Sizes sizes;
  Location loc = op->getLoc();
  if (auto transpose = dyn_cast<memref::TransposeOp>(op)) {
    for (int64_t dim = 0; dim < type.getRank(); ++dim)
      sizes.push_back(getSize(transpose.getIn(),
                              transpose.getPermutation().getDimPosition(dim),
                              loc));
  } else if (auto collapse = dyn_cast<memref::CollapseShapeOp>(op)) {
    for (ReassociationIndices &group : collapse.getReassociationIndices()) {
      OpFoldResult &size = sizes.emplace_back(builder.getIndexAttr(1));
      for (int64_t dim : group)
        size = multiply(size, getSize(collapse.getSrc(), dim, loc), loc);
    }
  } else if (isa<memref::CastOp, memref::MemorySpaceCastOp,
                 memref::AssumeAlignmentOp>(op)) {
    Value source = op->getOperand(0);
    auto sourceType = dyn_cast<MemRefType>(source.getType());
    if (!sourceType)
      return knownSizes.lookup(source);
    for (int64_t dim = 0; dim < sourceType.getRank(); ++dim)
      sizes.push_back(getSize(source, dim, loc));
  }
  return sizes;
}

void DimFolder::fold(memref::DimOp op) {
  int64_t dim = getConstantIntValue(op.getIndex()).value_or(-1);
  if (OpFoldResult size = dim < 0 ? nullptr : getKnownSize(op.getSource(), dim))
    leftovers.replace(
        op, getValueOrCreateConstantIndexOp(builder, op.getLoc(), size));
}

void DimFolder::run(Region &body) {
  walkInOrder(body, [&](Operation *op) -> Operation * {
    builder.setInsertionPoint(op);
    if (auto dim = dyn_cast<memref::DimOp>(op)) {
      fold(dim);
      return nullptr;
    }
    if (op->getNumResults() != 1 ||
        !isa<BaseMemRefType>(op->getResult(0).getType()))
      return op;
    Sizes sizes = computeSizes(op);
    // The type may know more than the source of a cast does.
    for (auto [dim, size] : llvm::enumerate(sizes))
      if (OpFoldResult fromType = getKnownSize(op->getResult(0), dim))
        size = fromType;
    knownSizes[op->getResult(0)] = std::move(sizes);
    return op;
  });
  leftovers.eraseUnused();
}

namespace {
struct FoldMemRefDim : loopfuzz::impl::FoldMemRefDimPassBase<FoldMemRefDim> {
  void runOnOperation() override {
    DimFolder(&getContext()).run(getOperation().getBody());
    repairAffineOperands(getOperation().getBody());
  }
};
} // namespace
