// Edits of operands, constants, operators and types.

#include "fuzzers/mutators/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

/// A use that `wanted` accepts, with the builder in front of its op.
static OpOperand *pickUse(ProgramBuilder &b,
                          function_ref<bool(OpOperand &)> wanted) {
  Operation *op = pickOp(b, [&](Operation *op) {
    return llvm::any_of(op->getOpOperands(), wanted);
  });
  if (op)
    for (unsigned position : b.random.order(op->getNumOperands()))
      if (wanted(op->getOpOperand(position)))
        return &op->getOpOperand(position);
  return nullptr;
}

bool loopfuzz::rewireOperand(ProgramBuilder &b) {
  OpOperand *use =
      pickUse(b, [](OpOperand &use) { return isScalar(use.get().getType()); });
  if (!use)
    return false;
  Value old = use->get();
  bool keepsRange = isDelicate(*use) && !b.has(Feature::Odd);
  if (keepsRange && (!b.ranges.of(old).isKnown() || b.scope.isInParallel()))
    return false;
  Value other = b.scope.pickValue([&](Value value) {
    return value != old && value.getType() == old.getType() &&
           (!keepsRange || b.ranges.of(value).isWithin(b.ranges.of(old))) &&
           (!keepsRange || !b.scope.isValidDim(old) ||
            b.scope.isValidDim(value)) &&
           (!keepsRange || !b.scope.isValidSymbol(old) ||
            b.scope.isValidSymbol(value));
  });
  if (other)
    use->set(keepsRange ? other : b.scalars.orPoison(other));
  return other != nullptr;
}

bool loopfuzz::changeConstant(ProgramBuilder &b) {
  OpOperand *use = pickUse(b, [](OpOperand &use) {
    return use.get().getDefiningOp<arith::ConstantOp>() &&
           isScalar(use.get().getType());
  });
  if (!use)
    return false;
  Type type = use->get().getType();
  Interval range = b.ranges.of(use->get());
  if (!isDelicate(*use) || b.has(Feature::Odd))
    use->set(b.scalars.constant(type, b.scalars.pickNumber()));
  else if (type.isIndex() && range.isKnown())
    // The same number, but one that a pass cannot know.
    use->set(b.indices.dynamicIndex(range));
  else
    return false;
  return true;
}

bool loopfuzz::changeOperator(ProgramBuilder &b) {
  Operation *op = pickOp(b, [](Operation *op) {
    return isa_and_nonnull<arith::ArithDialect>(op->getDialect()) &&
           op->getNumOperands() == 2 && op->getNumResults() == 1 &&
           isScalar(op->getOperand(0).getType()) && !isa<arith::CmpFOp>(op) &&
           !isDelicate(op->getResult(0));
  });
  if (!op)
    return false;
  if (auto comparison = dyn_cast<arith::CmpIOp>(op)) {
    comparison.setPredicate(arith::CmpIPredicate(b.random.below(10)));
    return true;
  }
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  Value result =
      b.percent(70)
          ? b.scalars.reduce(b.scalars.pickReduction(lhs.getType()), lhs, rhs)
          : b.scalars.combine(lhs, rhs);
  op->getResult(0).replaceAllUsesWith(result);
  op->erase();
  return true;
}

static bool isAccess(Operation *op) {
  return isa<affine::AffineLoadOp, affine::AffineStoreOp, memref::LoadOp,
             memref::StoreOp, memref::DeallocOp>(op);
}

/// A type that has each element of `type`.
static MemRefType varyType(ProgramBuilder &b, MemRefType type,
                           bool isArgument) {
  MemRefType::Builder varied(type);
  SmallVector<int64_t> shape(type.getShape());
  size_t choice = b.random.below(5);
  if (choice == 0)
    return varied.setMemorySpace(b.getI64IntegerAttr(b.random.below(3)));
  if (choice == 1 || shape.empty() || !type.getLayout().isIdentity()) {
    b.profile.set(Feature::MixedTypes, true);
    return varied.setElementType(b.scalars.pickElementType());
  }
  int64_t &size = shape[b.random.below(shape.size())];
  if (choice == 2 && type.hasStaticShape())
    return varied.setLayout(
        StridedLayoutAttr::get(b.getContext(), b.random.between(1, 3),
                               type.getStridesAndOffset().first));
  if (choice == 3 && isArgument && size <= dynamicExtentRange.lo)
    size = ShapedType::kDynamic;
  else if (size >= 0 && size < 12)
    size += b.random.between(1, 3);
  return varied.setShape(shape);
}

bool loopfuzz::changeBufferType(ProgramBuilder &b) {
  OpOperand *use = pickUse(b, [](OpOperand &use) {
    auto type = dyn_cast<MemRefType>(use.get().getType());
    return type && isScalar(type.getElementType()) && isAccess(use.getOwner());
  });
  if (!use || !llvm::all_of(use->get().getUsers(), isAccess))
    return false;
  Value buffer = use->get();
  auto function = cast<func::FuncOp>(b.scope.getFunction());
  bool isArgument = function.isPublic() &&
                    llvm::is_contained(function.getArguments(), buffer);
  if (!isArgument && !isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(
                         buffer.getDefiningOp()))
    return false;
  auto old = cast<MemRefType>(buffer.getType());
  MemRefType type = varyType(b, old, isArgument);
  buffer.setType(type);
  function.setType(b.getFunctionType(function.front().getArgumentTypes(),
                                     function.getResultTypes()));
  if (type.getElementType() == old.getElementType())
    return type != old;

  for (Operation *user : llvm::to_vector(buffer.getUsers())) {
    if (isa<affine::AffineStoreOp, memref::StoreOp>(user)) {
      b.setInsertionPoint(user);
      user->setOperand(
          0, b.scalars.convert(user->getOperand(0), type.getElementType()));
    } else if (user->getNumResults() == 1) {
      Value loaded = user->getResult(0);
      auto readers =
          llvm::to_vector(llvm::make_pointer_range(loaded.getUses()));
      loaded.setType(type.getElementType());
      b.setInsertionPointAfter(user);
      Value converted = b.scalars.convert(loaded, old.getElementType());
      for (OpOperand *reader : readers)
        reader->set(converted);
    }
  }
  return true;
}
