#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

bool Buffers::isUsable(Value value, bool forWriting) {
  auto type = dyn_cast<MemRefType>(value.getType());
  if (!type || !isScalar(type.getElementType()))
    return false;
  Value root = getRoot(value);
  if (auto global = root.getDefiningOp<memref::GetGlobalOp>()) {
    auto definition = b.module.lookupSymbol<memref::GlobalOp>(global.getName());
    return !forWriting || (definition && !definition.getConstant());
  }
  return llvm::none_of(root.getUsers(), [&](Operation *user) {
    if (isa<affine::AffineDmaWaitOp, memref::DmaWaitOp, memref::ViewOp,
            memref::ReshapeOp>(user))
      return value == root;
    if (!isa<memref::DeallocOp, memref::ReallocOp>(user))
      return false;
    // The buffer lives up to the op that frees it.
    Block *block = b.getBlock();
    Block::iterator here = b.getInsertionPoint();
    if (block != user->getBlock()) {
      Operation *outer =
          user->getBlock()->findAncestorOpInBlock(*block->getParentOp());
      return !outer || user->isBeforeInBlock(outer);
    }
    return here == block->end() || user->isBeforeInBlock(&*here);
  });
}

SmallVector<int64_t> Buffers::pickShape() {
  Values indices = b.scope.getLoopIndices();
  size_t rank = std::min<size_t>(indices.size(), 3);
  if (rank == 0 || b.percent(b.has(Feature::Regular) ? 8 : 25))
    rank = b.random.oneOf({1, 1, 2, 2});
  if (b.percent(b.has(Feature::EmptyThings) ? 15 : 3))
    return {};
  SmallVector<int64_t> shape(rank, b.profile.extent);
  for (auto [size, loopIndex] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(indices)))
    size = std::min<int64_t>(b.ranges.of(loopIndex).getCount(), 16);
  for (int64_t &size : shape)
    size +=
        rank == 3 ? b.random.between(0, 1) : b.random.oneOf({0, 1, 2, 2, 4});
  if (rank < 3 && b.percent(8))
    shape.insert(shape.begin() + b.random.below(rank + 1), 1);
  return shape;
}

TypedAttr Buffers::makeContents(ShapedType type) {
  Type element = type.getElementType();
  SmallVector<Attribute> values;
  for (int64_t count = b.percent(15) ? 1 : type.getNumElements(); count--;) {
    int64_t value =
        element.isInteger(1) ? -b.percent(50) : b.random.between(-9, 9);
    values.push_back(isa<FloatType>(element)
                         ? Attribute(b.getFloatAttr(element, value))
                         : b.getIntegerAttr(element, value));
  }
  return DenseElementsAttr::get(
      isa<VectorType>(type) ? type
                            : RankedTensorType::get(type.getShape(), element),
      values);
}

Value Buffers::addGlobal(MemRefType type, bool isPublic, bool isConstant) {
  if (b.scope.getFunction()->getParentOp() != b.module)
    return {};
  std::string name = b.makeSymbol("global");
  OpBuilder::InsertionGuard guard(b);
  Block *entry = &b.scope.getFunction()->getRegion(0).front();
  OpBuilder::InsertPoint here = b.saveInsertionPoint();
  b.setInsertionPointToStart(b.module.getBody());
  memref::GlobalOp::create(b, name,
                           isPublic ? StringAttr() : b.getStringAttr("private"),
                           type, makeContents(type), isConstant, IntegerAttr());
  b.restoreInsertionPoint(here);
  if (!b.has(Feature::LeadingLoop) && b.percent(70))
    b.setInsertionPointToStart(entry);
  return memref::GetGlobalOp::create(b, type, name);
}

Value Buffers::add(MemRefType type) {
  if (!b.sometimes(Feature::Globals, 40) || b.scope.mustLead())
    if (Value argument = b.function.addArgument(type))
      return argument;
  SmallVector<int64_t> shape(type.getShape());
  llvm::replace(shape, ShapedType::kDynamic, dynamicExtentRange.lo);
  if (ShapedType::getNumElements(shape) > maxElements)
    return {};
  return addGlobal(MemRefType::get(shape, type.getElementType()),
                   /*isPublic=*/true, /*isConstant=*/false);
}

/// A type for an argument that holds `shape` at least.
static MemRefType makeArgumentType(ProgramBuilder &b,
                                   SmallVector<int64_t> shape) {
  MemRefLayoutAttrInterface layout;
  if (b.sometimes(Feature::StridedArguments, 60)) {
    SmallVector<int64_t> strides(shape.size());
    int64_t stride = b.random.oneOf({1, 1, 2});
    for (unsigned dim : llvm::reverse(b.random.order(shape.size(), 25))) {
      strides[dim] = b.percent(25) ? ShapedType::kDynamic : stride;
      stride *= shape[dim] + b.random.between(0, 1);
    }
    layout = StridedLayoutAttr::get(
        b.getContext(), b.random.oneOf<int64_t>({0, 3, ShapedType::kDynamic}),
        strides);
  }
  for (int64_t &size : shape)
    if (!layout && size <= dynamicExtentRange.hi &&
        b.sometimes(Feature::DynamicShapes, 50))
      size = ShapedType::kDynamic;
  return MemRefType::get(shape, b.scalars.pickElementType(), layout,
                         b.sometimes(Feature::MemorySpaces, 30)
                             ? b.getI64IntegerAttr(b.random.between(1, 3))
                             : Attribute());
}

/// Whether the buffer has a dimension for each loop around, with room for it.
static bool fitsLoops(ProgramBuilder &b, Value buffer) {
  Values indices = b.scope.getLoopIndices();
  size_t rank = cast<MemRefType>(buffer.getType()).getRank();
  if (rank < std::min<size_t>(indices.size(), 3))
    return false;
  for (auto [dim, loopIndex] :
       llvm::zip(llvm::reverse(llvm::seq(rank)), llvm::reverse(indices)))
    if (b.ranges.extentOf(buffer, dim).lo < b.ranges.of(loopIndex).getCount())
      return false;
  return true;
}

Value Buffers::pick(bool forWriting) {
  if (focus && b.percent(70) && b.scope.contains(focus) &&
      isUsable(focus, forWriting))
    return focus;
  Values buffers = b.scope.findValues(
      [&](Value value) { return isUsable(value, forWriting); });
  unsigned newShare = 60 / (buffers.size() * buffers.size() + 1);
  if (b.sometimes(Feature::Regular, 90)) {
    Values fitting = llvm::filter_to_vector(
        buffers, [&](Value buffer) { return fitsLoops(b, buffer); });
    if (fitting.empty())
      newShare = 100;
    else
      buffers = fitting;
    newShare += forWriting ? 25 : 0;
  }
  if (buffers.empty() || b.percent(newShare))
    if (Value fresh = add(makeArgumentType(b, pickShape())))
      return fresh;
  if (buffers.empty())
    return {};
  Value buffer = b.random.pickNear(buffers);
  auto type = cast<MemRefType>(buffer.getType());
  if (b.has(Feature::LeadingLoop) || !b.sometimes(Feature::MixedAccess, 6) ||
      !type.isStrided() || getRoot(buffer) != buffer)
    return buffer;
  // A second name for the buffer, from its definition on.
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointAfterValue(buffer);
  return memref::CastOp::create(
      b, type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic)),
      buffer);
}

Value Buffers::allocate(MemRefType type, bool onStack) {
  SmallVector<int64_t> shape(type.getShape());
  Values sizes;
  for (int64_t &size : shape)
    if (type.getLayout().isIdentity() && !b.scope.mustLead() &&
        b.sometimes(Feature::DynamicShapes, 45)) {
      sizes.push_back(b.percent(25) ? b.scalars.index(size)
                                    : b.indices.dynamicIndex({size, size + 2}));
      size = ShapedType::kDynamic;
    }
  type = MemRefType::Builder(type).setShape(shape);
  IntegerAttr alignment =
      b.percent(8) ? b.getI64IntegerAttr(16) : IntegerAttr();
  if (onStack)
    return memref::AllocaOp::create(b, type, sizes, alignment);
  return memref::AllocOp::create(b, type, sizes, alignment);
}

void Buffers::initialize(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  if (type.hasStaticShape() && b.percent(b.loops.prefersAffine() ? 15 : 40) &&
      type.getLayout().isIdentity() && !b.scope.isInParallel())
    if (Value source = add(type);
        source && source.getType() == buffer.getType()) {
      memref::CopyOp::create(b, source, buffer);
      return;
    }
  Spans spans;
  for (unsigned dim = 0; dim < type.getRank(); ++dim)
    spans.push_back(b.loops.upTo(b.ranges.extentOf(buffer, dim).lo));
  Value seed = b.scalars.pick(type.getElementType());
  b.loops.buildNest(
      b.loops.prefersAffine() ? LoopKind::Affine : LoopKind::Scf, spans,
      [&](ValueRange indices) {
        Access element{buffer};
        AffineExpr position = b.indices.number(0);
        for (Value loopIndex : indices) {
          element.subscripts.push_back(b.indices.term(loopIndex));
          position = position * 7 + b.indices.term(loopIndex);
        }
        b.accesses.store(
            b.percent(15)
                ? seed
                : b.scalars.combine(seed, b.indices.materialize(position)),
            element);
      });
}
