// Buffers, and accesses to them that are in bounds and free of races.

#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace loopfuzz;

static constexpr int64_t maxElements = 256;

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
  if (rank == 0 || percent(25))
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
  return DenseElementsAttr::get(RankedTensorType::get(type.getShape(), element),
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

Value ProgramBuilder::pickBuffer(bool forWriting) {
  if (focus && percent(70) && isInScope(focus) &&
      isUsableBuffer(focus, forWriting))
    return focus;
  Values buffers = findValues(
      [&](Value value) { return isUsableBuffer(value, forWriting); });
  if (buffers.empty() || percent(60 / (buffers.size() * buffers.size() + 1)))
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

/// The indices of the parallel iterations that all see `buffer`.
Values ProgramBuilder::getSharers(Value buffer, Operation *&outermost) {
  Value root = getRoot(buffer);
  bool isGlobal = root.getDefiningOp<memref::GetGlobalOp>() != nullptr;
  bool isDistributed = false;
  Values sharers;
  for (Operation *op : getEnclosingOps()) {
    Values indices = getInductionVars(op);
    auto launch = dyn_cast<gpu::LaunchOp>(op);
    if (launch && llvm::is_contained(launch.getWorkgroupAttributions(), root))
      indices.erase(indices.begin(), indices.begin() + 3);
    else if (!isGlobal && op->isAncestor(root.getParentBlock()->getParentOp()))
      break;
    // A mapped forall shares its iterations out among the launch's threads.
    if (!isParallelLoop(op) || (launch && isDistributed))
      continue;
    isDistributed |= isa<scf::ForallOp>(op) && op->hasAttr("mapping");
    for (Value loopIndex : llvm::reverse(indices))
      if (ranges.of(loopIndex).getCount() > 1) {
        sharers.insert(sharers.begin(), loopIndex);
        outermost = op;
      }
  }
  return sharers;
}

/// An element that is different for each combination of `sharers`.
Access ProgramBuilder::claimElement(Value buffer, Values sharers) {
  unsigned rank = cast<MemRefType>(buffer.getType()).getRank();
  if (rank == 0)
    return {};
  if (percent(20))
    random.shuffle(sharers);
  Exprs parts;
  for (Value sharer : sharers) {
    Interval range = ranges.of(sharer);
    if (!range.isKnown())
      return {};
    if (parts.size() < rank)
      parts.push_back(term(sharer));
    else
      parts.back() = parts.back() * range.getCount() + term(sharer);
  }
  while (parts.size() < rank)
    parts.insert(parts.begin() + random.below(parts.size() + 1), AffineExpr());
  Access access{buffer};
  for (auto [dim, part] : llvm::enumerate(parts)) {
    int64_t extent = ranges.extentOf(buffer, dim).lo;
    AffineExpr subscript = part ? fit(part, extent) : makeSubscript(extent);
    if (!subscript)
      return {};
    access.subscripts.push_back(subscript);
  }
  return access;
}

/// The ops of a launch between the barriers on each side of `here`; nothing if
/// no block around has a barrier.
static std::optional<llvm::iterator_range<Block::iterator>>
findPhase(Block *block, Block::iterator here, Operation *launch) {
  for (; launch->isAncestor(block->getParentOp());
       here = block->getParentOp()->getIterator(),
       block = block->getParentOp()->getBlock()) {
    if (block->getOps<gpu::BarrierOp>().empty())
      continue;
    Block::iterator begin = here, end = here;
    while (begin != block->begin() && !isa<gpu::BarrierOp>(*std::prev(begin)))
      --begin;
    while (end != block->end() && !isa<gpu::BarrierOp>(*end))
      ++end;
    return llvm::make_range(begin, end);
  }
  return std::nullopt;
}

Access ProgramBuilder::findAccess(Value buffer, bool forWriting) {
  if (!buffer)
    return {};
  unsigned rank = cast<MemRefType>(buffer.getType()).getRank();
  for (unsigned dim = 0; dim < rank; ++dim)
    if (ranges.extentOf(buffer, dim).lo < 1)
      return {};

  Operation *outermost = nullptr;
  Values sharers = getSharers(buffer, outermost);
  if (!sharers.empty()) {
    if (pendingWrite && shareRoot(buffer, pendingWrite.buffer))
      return pendingWrite;
    bool isRead = false;
    Operation *writer = nullptr;
    auto inspect = [&](Operation *op) {
      for (Value operand : op->getOperands()) {
        if (!isa<MemRefType>(operand.getType()) || isMemoryEffectFree(op) ||
            !shareRoot(operand, buffer))
          continue;
        if (isa<affine::AffineLoadOp, memref::LoadOp>(op))
          isRead = true;
        else
          writer = op;
      }
    };
    // A barrier orders the threads of one block only.
    bool isOneBlock = isa<gpu::LaunchOp>(outermost) &&
                      cast<BlockArgument>(sharers[0]).getArgNumber() >= 3;
    auto phase = isOneBlock
                     ? findPhase(getBlock(), getInsertionPoint(), outermost)
                     : std::nullopt;
    if (phase)
      for (Operation &op : *phase)
        op.walk(inspect);
    else
      outermost->walk(inspect);

    // Once an iteration has written the buffer, it keeps to its own element.
    if (writer) {
      Operation *innermost = sharers.back().getParentBlock()->getParentOp();
      if (!isa<affine::AffineStoreOp, memref::StoreOp>(writer) ||
          writer->getOperand(1) != buffer ||
          (forWriting && !innermost->isAncestor(writer)))
        return {};
      ValueRange operands = writer->getOperands().drop_front(2);
      if (!llvm::all_of(operands, [&](Value v) { return isInScope(v); }))
        return {};
      auto store = dyn_cast<affine::AffineStoreOp>(writer);
      return {buffer,
              unbind(store ? store.getMap() : getMultiDimIdentityMap(rank),
                     operands)};
    }
    if (forWriting)
      return isRead ? Access() : claimElement(buffer, sharers);
  }

  Values indices = getLoopIndices();
  if (percent(20))
    random.shuffle(indices);
  Access access{buffer, Exprs(rank)};
  for (unsigned dim = rank; dim--;)
    access.subscripts[dim] =
        buffer == slot
            ? number(random.below(ranges.extentOf(buffer, dim).lo))
            : makeSubscript(ranges.extentOf(buffer, dim).lo,
                            indices.empty() ? Value() : indices.pop_back_val());
  return access;
}

Access ProgramBuilder::pickAccess(bool forWriting) {
  for (unsigned attempt = 0; attempt < 3; ++attempt)
    if (Access access = findAccess(pickBuffer(forWriting), forWriting))
      return access;
  // A new buffer, with an element for each iteration.
  SmallVector<int64_t> shape;
  for (Value loopIndex : getLoopIndices())
    if (int64_t count = ranges.of(loopIndex).getCount(); shape.size() < 3)
      shape.push_back(count + (shape.size() < 2 && percent(50)));
    else
      shape.back() = std::min(shape.back() * count, Interval::limit);
  if (ShapedType::getNumElements(shape) > maxElements)
    return {};
  return findAccess(addBuffer(MemRefType::get(shape, elementType)), forWriting);
}

bool ProgramBuilder::usesAffineOp(const Access &access) {
  return !hidesAffine &&
         (prefersAffine() ? !sometimes(Feature::MixedAccess, 25)
                          : sometimes(Feature::MixedAccess, 25)) &&
         isAffine(access.subscripts);
}

/// In a case with chains, `affine.apply` ops compute some of the subscripts.
static BoundMap bindSubscripts(ProgramBuilder &b, Exprs subscripts) {
  for (AffineExpr &subscript : subscripts)
    if (isa<AffineBinaryOpExpr>(subscript) &&
        b.sometimes(Feature::ApplyChains, 50))
      subscript = b.term(b.apply(subscript));
  return b.bind(subscripts);
}

Value ProgramBuilder::load(const Access &access) {
  if (!usesAffineOp(access))
    return memref::LoadOp::create(*this, access.buffer,
                                  materialize(access.subscripts));
  auto [map, operands] = bindSubscripts(*this, access.subscripts);
  return affine::AffineLoadOp::create(*this, access.buffer, map, operands);
}

void ProgramBuilder::store(Value value, const Access &access) {
  value = convert(value, access.getType());
  if (!usesAffineOp(access)) {
    memref::StoreOp::create(*this, value, access.buffer,
                            materialize(access.subscripts));
    return;
  }
  auto [map, operands] = bindSubscripts(*this, access.subscripts);
  affine::AffineStoreOp::create(*this, value, access.buffer, map, operands);
}

void ProgramBuilder::update(const Access &target) {
  if (!target)
    return;
  llvm::SaveAndRestore pending(pendingWrite, target);
  Value value = compute(target.getType());
  if (percent(45)) {
    Access old = percent(50) ? target : findAccess(target.buffer, false);
    value = combine(load(old ? old : target), value);
  } else if (Operation *source = value.getDefiningOp();
             source &&
             llvm::is_contained(source->getOperands(), target.buffer) &&
             percent(70)) {
    value = combine(value, scalar(value.getType()));
  }
  store(value, target);
}
