#include "passes/Buffers.h"

#include "passes/AffineArithmetic.h"
#include "passes/Traversal.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

LogicalResult loopfuzz::getMemoryUses(Operation *op,
                                      SmallVectorImpl<MemoryUse> &uses) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!hasOrderedRegions(op))
    return success(isMemoryEffectFree(op));
  if (!interface)
    return success(op->hasTrait<OpTrait::HasRecursiveMemoryEffects>());
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  for (MemoryEffects::EffectInstance &effect : effects)
    if (!isa<MemoryEffects::Allocate>(effect.getEffect()))
      uses.push_back({op, effect.getValue(),
                      !isa<MemoryEffects::Read>(effect.getEffect())});
  return success();
}

/// Whether the layout of `memref` maps no two subscripts to one element.
/// `ifDynamic` is the answer for strides that the type does not give.
static bool hasInjectiveLayout(Value memref, bool ifDynamic) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type)
    return ifDynamic;
  // A reinterpret_cast takes its strides from operands, whatever its type says.
  if (type.getLayout().isIdentity() &&
      !memref.getDefiningOp<memref::ReinterpretCastOp>())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return false;
  if (llvm::any_of(strides, ShapedType::isDynamic))
    return ifDynamic;

  SmallVector<std::pair<int64_t, int64_t>> dims;
  for (auto [stride, size] : llvm::zip_equal(strides, type.getShape()))
    if (size != 1)
      dims.emplace_back(std::abs(stride), size < 0 ? INT64_MAX : size);
  llvm::sort(dims);
  WideInt reach = 0;
  for (auto [stride, size] : dims) {
    if (stride <= reach)
      return false;
    reach += WideInt(stride) * std::max<int64_t>(size - 1, 0);
  }
  return true;
}

/// Whether distinct subscripts of the view `op` are distinct in its source.
static bool keepsElementsApart(Operation *op) {
  if (auto subview = dyn_cast<memref::SubViewOp>(op))
    return llvm::all_of(subview.getMixedStrides(), [](OpFoldResult stride) {
      return getConstantIntValue(stride).value_or(0) != 0;
    });
  return isa<memref::TransposeOp, memref::ExpandShapeOp,
             memref::CollapseShapeOp>(op);
}

Buffers::Buffers(func::FuncOp function) : function(function) {
  walkInOrder(function.getBody(), [&](Operation *op) {
    auto viewLike = dyn_cast<ViewLikeOpInterface>(op);
    if (!viewLike && !isa<memref::TransposeOp>(op))
      return op;
    Value result = viewLike ? viewLike.getViewDest() : op->getResult(0);
    Buffer buffer =
        lookup(viewLike ? viewLike.getViewSource() : op->getOperand(0));
    if (!isa<memref::CastOp, memref::MemorySpaceCastOp,
             memref::AssumeAlignmentOp>(op)) {
      buffer.view = result;
      buffer.isInjective =
          keepsElementsApart(op)
              ? buffer.isInjective
              : hasInjectiveLayout(result, /*ifDynamic=*/false);
    }
    buffers[result] = buffer;
    return op;
  });
}

Buffer Buffers::describeRoot(Value memref) {
  Operation *op = memref.getDefiningOp();
  Buffer::Kind kind = Buffer::Unknown;
  if (isa_and_present<memref::AllocOp, memref::AllocaOp>(op))
    kind = Buffer::Allocation;
  else if (!op && memref.getParentBlock() == &function.front())
    kind = Buffer::Argument;
  Buffer buffer{kind, memref, memref,
                hasInjectiveLayout(memref, kind == Buffer::Argument)};

  auto get = dyn_cast_if_present<memref::GetGlobalOp>(op);
  if (!get)
    return buffer;
  auto [known, isNew] = globals.try_emplace(get.getNameAttr(), buffer);
  if (isNew) {
    auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
        op, get.getNameAttr());
    known->second.kind =
        global.getConstant() ? Buffer::ConstantGlobal : Buffer::Global;
  }
  return known->second;
}

Buffer Buffers::lookup(Value memref) {
  if (!memref)
    return {};
  auto known = buffers.find(memref);
  if (known != buffers.end())
    return known->second;
  return buffers[memref] = describeRoot(memref);
}

/// A caller may pass a global, so an argument may be one.
static bool mayOverlap(Buffer::Kind lhs, Buffer::Kind rhs) {
  if (lhs > rhs)
    std::swap(lhs, rhs);
  return lhs != Buffer::ConstantGlobal &&
         (rhs == Buffer::Unknown ||
          (lhs == Buffer::Argument && rhs == Buffer::Global));
}

Operation *OverlapFinder::add(const MemoryUse &use, const Buffer &buffer) {
  for (int kind = 0; kind <= Buffer::Unknown; ++kind)
    for (bool writes : {true, false})
      if ((writes || use.writes) && mayOverlap(Buffer::Kind(kind), buffer.kind))
        for (auto [root, op] : examples[kind][writes])
          if (root != buffer.root)
            return op;
  auto &known = examples[buffer.kind][use.writes];
  if (known.empty() || (known.size() == 1 && known[0].first != buffer.root))
    known.emplace_back(buffer.root, use.op);
  return nullptr;
}
