#include "minimizer/reductions/Editing.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace loopfuzz;

SmallVector<Operation *> loopfuzz::listOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.getBody()->walk<WalkOrder::PreOrder>(
      [&](Operation *op) { ops.push_back(op); });
  return ops;
}

SmallVector<int64_t> loopfuzz::getSimplerValues(int64_t value,
                                                int64_t plainest) {
  // Large values shrink by their square root, so that they take few steps.
  constexpr int64_t small = 16;
  int64_t sign = value < 0 ? -1 : 1;
  int64_t nearer = value - sign;
  if (value > small || value < -small)
    nearer = sign * static_cast<int64_t>(
                        std::sqrt(std::abs(static_cast<double>(value))));

  llvm::SmallSetVector<int64_t, 8> values;
  for (int64_t simpler : {plainest, plainest + 1, plainest + 2, nearer})
    if (simpler >= plainest && (simpler < value || value < plainest))
      values.insert(simpler);
  if (value < -1)
    values.insert_range(ArrayRef<int64_t>{-1, nearer});
  return SmallVector<int64_t>(values.getArrayRef());
}

static TypedAttr getConstantAttr(Type type, int64_t value) {
  if (type.isSignlessIntOrIndex())
    return IntegerAttr::get(type, value);
  if (isa<FloatType>(type))
    return FloatAttr::get(type, static_cast<double>(value));
  if (auto shaped = dyn_cast<ShapedType>(type);
      isa<VectorType, RankedTensorType>(type) && shaped.hasStaticShape())
    if (Attribute element = getConstantAttr(shaped.getElementType(), value))
      return DenseElementsAttr::get(shaped, element);
  return {};
}

Value loopfuzz::makeConstant(Type type, int64_t value, Operation *user) {
  // At the top of the function it is a valid affine symbol, and in no loop.
  Operation *top = user;
  while (!top->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
    top = top->getParentOp();
  auto builder = OpBuilder::atBlockBegin(&top->getParentRegion()->front());
  Location loc = user->getLoc();
  if (TypedAttr constant = getConstantAttr(type, value))
    return arith::ConstantOp::create(builder, loc, constant);
  if (auto memref = dyn_cast<MemRefType>(type);
      memref && memref.hasStaticShape() &&
      memref.getLayout().getAffineMap().getNumSymbols() == 0)
    return memref::AllocOp::create(builder, loc, memref);
  return ub::PoisonOp::create(builder, loc, type);
}

llvm::DenseSet<StringAttr> loopfuzz::findUsedSymbols(ModuleOp module) {
  llvm::DenseSet<StringAttr> used;
  AttrTypeWalker walker;
  walker.addWalk(
      [&](SymbolRefAttr symbol) { used.insert(symbol.getRootReference()); });
  module.walk([&](Operation *op) { walker.walk(op->getAttrDictionary()); });
  return used;
}

Unknowns::Unknowns(ModuleOp module) : usedSymbols(findUsedSymbols(module)) {}

Value Unknowns::get(Type type, Operation *user) {
  auto function = dyn_cast<func::FuncOp>(
      user->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
  if (!function || usedSymbols.contains(function.getSymNameAttr()))
    return makeConstant(type, 1, user);

  // A few distinct values of a type keep their uses apart; past that, more
  // would only be more to remove.
  constexpr unsigned maxOfOneType = 6;
  auto sameType =
      llvm::filter_to_vector(function.getArguments(), [&](Value value) {
        return value.getType() == type;
      });
  if (sameType.size() >= maxOfOneType)
    return sameType.back();
  (void)function.insertArgument(function.getNumArguments(), type, {},
                                user->getLoc());
  return function.getArguments().back();
}

void loopfuzz::eraseOperands(Operation *op, unsigned start, unsigned count) {
  op->eraseOperands(start, count);
  StringRef name = "operandSegmentSizes";
  auto segments = op->getAttrOfType<DenseI32ArrayAttr>(name);
  if (!segments || count == 0)
    return;
  SmallVector<int32_t> sizes(segments.asArrayRef());
  int32_t *size = sizes.begin();
  for (int32_t before = start; before >= *size; ++size)
    before -= *size;
  *size -= count;
  op->setAttr(name, DenseI32ArrayAttr::get(op->getContext(), sizes));
}

Operation *loopfuzz::eraseResult(Operation *op, unsigned index) {
  SmallVector<Value> kept(op->getResults());
  kept.erase(kept.begin() + index);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       TypeRange(ValueRange(kept)),
                       op->getAttrDictionary().getValue());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *twin = OpBuilder(op).create(state);
  for (auto [from, to] : llvm::zip(kept, twin->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
  return twin;
}
