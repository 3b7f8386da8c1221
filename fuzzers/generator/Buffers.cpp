// Buffers: those in scope, and new ones that fit the loops around.

#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

bool ProgramBuilder::isUsableBuffer(Value value, bool forWriting) {
  auto type = dyn_cast<MemRefType>(value.getType());
  if (!type || !isScalar(type.getElementType()))
    return false;
  Value root = getRoot(value);
  if (auto global = root.getDefiningOp<memref::GetGlobalOp>()) {
    auto definition = module.lookupSymbol<memref::GlobalOp>(global.getName());
    return !forWriting || (definition && !definition.getConstant());
  }
  return llvm::none_of(root.getUsers(), [&](Operation *user) {
    if (isa<affine::AffineDmaWaitOp, memref::DmaWaitOp, memref::ViewOp,
            memref::ReshapeOp>(user))
      return value == root;
    if (!isa<memref::DeallocOp, memref::ReallocOp>(user))
      return false;
    // The buffer lives up to the op that frees it.
    Block *block = getBlock();
    Block::iterator here = getInsertionPoint();
    if (block != user->getBlock()) {
      Operation *outer =
          user->getBlock()->findAncestorOpInBlock(*block->getParentOp());
      return !outer || user->isBeforeInBlock(outer);
    }
    return here == block->end() || user->isBeforeInBlock(&*here);
  });
}

SmallVector<int64_t> ProgramBuilder::pickShape() {
  Values indices = getLoopIndices();
  size_t rank = std::min<size_t>(indices.size(), 3);
  if (rank == 0 || percent(has(Feature::Regular) ? 8 : 25))
    rank = random.oneOf({1, 1, 2, 2});
  if (percent(has(Feature::EmptyThings) ? 15 : 3))
    return {};
  SmallVector<int64_t> shape(rank, profile.extent);
  for (auto [size, loopIndex] :
       llvm::zip(llvm::reverse(shape), llvm::reverse(indices)))
    size = std::min<int64_t>(ranges.of(loopIndex).getCount(), 16);
  for (int64_t &size : shape)
    size += rank == 3 ? random.between(0, 1) : random.oneOf({0, 1, 2, 2, 4});
  if (rank < 3 && percent(8))
    shape.insert(shape.begin() + random.below(rank + 1), 1);
  return shape;
}

TypedAttr ProgramBuilder::makeContents(ShapedType type) {
  Type element = type.getElementType();
  SmallVector<Attribute> values;
  for (int64_t count = percent(15) ? 1 : type.getNumElements(); count--;) {
    int64_t value = element.isInteger(1) ? -percent(50) : random.between(-9, 9);
    values.push_back(isa<FloatType>(element)
                         ? Attribute(getFloatAttr(element, value))
                         : getIntegerAttr(element, value));
  }
  return DenseElementsAttr::get(
      isa<VectorType>(type) ? type
                            : RankedTensorType::get(type.getShape(), element),
      values);
}

Value ProgramBuilder::addGlobal(MemRefType type, bool isPublic,
                                bool isConstant) {
  if (getFunction()->getParentOp() != module)
    return {};
  std::string name = makeSymbol("global");
  InsertionGuard guard(*this);
  Block *entry = &getFunction()->getRegion(0).front();
  InsertPoint here = saveInsertionPoint();
  setInsertionPointToStart(module.getBody());
  memref::GlobalOp::create(*this, name,
                           isPublic ? StringAttr() : getStringAttr("private"),
                           type, makeContents(type), isConstant, IntegerAttr());
  restoreInsertionPoint(here);
  if (!has(Feature::LeadingLoop) && percent(70))
    setInsertionPointToStart(entry);
  return memref::GetGlobalOp::create(*this, type, name);
}

Value ProgramBuilder::addBuffer(MemRefType type) {
  if (!sometimes(Feature::Globals, 40) || mustLead())
    if (Value argument = addArgument(type))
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
  return MemRefType::get(shape, b.pickElementType(), layout,
                         b.sometimes(Feature::MemorySpaces, 30)
                             ? b.getI64IntegerAttr(b.random.between(1, 3))
                             : Attribute());
}

/// Whether the buffer has a dimension for each loop around, with room for it.
static bool fitsLoops(ProgramBuilder &b, Value buffer) {
  Values indices = b.getLoopIndices();
  size_t rank = cast<MemRefType>(buffer.getType()).getRank();
  if (rank < std::min<size_t>(indices.size(), 3))
    return false;
  for (auto [dim, loopIndex] :
       llvm::zip(llvm::reverse(llvm::seq(rank)), llvm::reverse(indices)))
    if (b.ranges.extentOf(buffer, dim).lo < b.ranges.of(loopIndex).getCount())
      return false;
  return true;
}

Value ProgramBuilder::pickBuffer(bool forWriting) {
  if (focus && percent(70) && isInScope(focus) &&
      isUsableBuffer(focus, forWriting))
    return focus;
  Values buffers = findValues(
      [&](Value value) { return isUsableBuffer(value, forWriting); });
  unsigned newShare = 60 / (buffers.size() * buffers.size() + 1);
  if (sometimes(Feature::Regular, 90)) {
    Values fitting = llvm::filter_to_vector(
        buffers, [&](Value buffer) { return fitsLoops(*this, buffer); });
    if (fitting.empty())
      newShare = 100;
    else
      buffers = fitting;
    newShare += forWriting ? 25 : 0;
  }
  if (buffers.empty() || percent(newShare))
    if (Value fresh = addBuffer(makeArgumentType(*this, pickShape())))
      return fresh;
  if (buffers.empty())
    return {};
  Value buffer = random.pickNear(buffers);
  auto type = cast<MemRefType>(buffer.getType());
  if (has(Feature::LeadingLoop) || !sometimes(Feature::MixedAccess, 6) ||
      !type.isStrided() || getRoot(buffer) != buffer)
    return buffer;
  // A second name for the buffer, from its definition on.
  InsertionGuard guard(*this);
  setInsertionPointAfterValue(buffer);
  return memref::CastOp::create(
      *this,
      type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic)),
      buffer);
}

Value ProgramBuilder::allocate(MemRefType type, bool onStack) {
  SmallVector<int64_t> shape(type.getShape());
  Values sizes;
  for (int64_t &size : shape)
    if (type.getLayout().isIdentity() && !mustLead() &&
        sometimes(Feature::DynamicShapes, 45)) {
      sizes.push_back(percent(25) ? index(size)
                                  : dynamicIndex({size, size + 2}));
      size = ShapedType::kDynamic;
    }
  type = MemRefType::Builder(type).setShape(shape);
  IntegerAttr alignment = percent(8) ? getI64IntegerAttr(16) : IntegerAttr();
  if (onStack)
    return memref::AllocaOp::create(*this, type, sizes, alignment);
  return memref::AllocOp::create(*this, type, sizes, alignment);
}

void ProgramBuilder::initialize(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  if (type.hasStaticShape() && percent(prefersAffine() ? 15 : 40) &&
      type.getLayout().isIdentity() && !isInParallel())
    if (Value source = addBuffer(type);
        source && source.getType() == buffer.getType()) {
      memref::CopyOp::create(*this, source, buffer);
      return;
    }
  Spans spans;
  for (unsigned dim = 0; dim < type.getRank(); ++dim)
    spans.push_back(upTo(ranges.extentOf(buffer, dim).lo));
  Value seed = scalar(type.getElementType());
  buildNest(prefersAffine() ? LoopKind::Affine : LoopKind::Scf, spans,
            [&](ValueRange indices) {
              Access element{buffer};
              AffineExpr position = number(0);
              for (Value loopIndex : indices) {
                element.subscripts.push_back(term(loopIndex));
                position = position * 7 + term(loopIndex);
              }
              store(percent(15) ? seed : combine(seed, materialize(position)),
                    element);
            });
}
