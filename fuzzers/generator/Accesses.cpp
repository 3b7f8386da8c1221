#include "fuzzers/generator/ProgramBuilder.h"

#include "versions/Api.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace loopfuzz;

/// The indices of the parallel iterations that all see `buffer`.
Values Accesses::getSharers(Value buffer, Operation *&outermost) {
  Value root = getRoot(buffer);
  bool isGlobal = root.getDefiningOp<memref::GetGlobalOp>() != nullptr;
  bool isDistributed = false;
  Values sharers;
  for (Operation *op : b.scope.getEnclosingOps()) {
    Values indices = getInductionVars(op);
    auto launch = dyn_cast<gpu::LaunchOp>(op);
    if (launch && llvm::is_contained(getWorkgroupBuffers(launch), root))
      indices.erase(indices.begin(), indices.begin() + 3);
    else if (!isGlobal && op->isAncestor(root.getParentBlock()->getParentOp()))
      break;
    // A mapped forall shares its iterations out among the launch's threads.
    if (!b.scope.isParallelLoop(op) || (launch && isDistributed))
      continue;
    isDistributed |= isa<scf::ForallOp>(op) && op->hasAttr("mapping");
    for (Value loopIndex : llvm::reverse(indices))
      if (b.ranges.of(loopIndex).getCount() > 1) {
        sharers.insert(sharers.begin(), loopIndex);
        outermost = op;
      }
  }
  return sharers;
}

/// An element that is different for each combination of `sharers`.
Access Accesses::claimElement(Value buffer, Values sharers) {
  unsigned rank = cast<MemRefType>(buffer.getType()).getRank();
  if (rank == 0)
    return {};
  if (b.percent(20))
    b.random.shuffle(sharers);
  Exprs parts;
  for (Value sharer : sharers) {
    Interval range = b.ranges.of(sharer);
    if (!range.isKnown())
      return {};
    if (parts.size() < rank)
      parts.push_back(b.indices.term(sharer));
    else
      parts.back() = parts.back() * range.getCount() + b.indices.term(sharer);
  }
  while (parts.size() < rank)
    parts.insert(parts.begin() + b.random.below(parts.size() + 1),
                 AffineExpr());
  Access access{buffer};
  for (auto [dim, part] : llvm::enumerate(parts)) {
    int64_t extent = b.ranges.extentOf(buffer, dim).lo;
    AffineExpr subscript =
        part ? b.indices.fit(part, extent) : b.indices.makeSubscript(extent);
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

Access Accesses::find(Value buffer, bool forWriting) {
  if (!buffer)
    return {};
  unsigned rank = cast<MemRefType>(buffer.getType()).getRank();
  for (unsigned dim = 0; dim < rank; ++dim)
    if (b.ranges.extentOf(buffer, dim).lo < 1)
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
                     ? findPhase(b.getBlock(), b.getInsertionPoint(), outermost)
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
      if (!llvm::all_of(operands, [&](Value v) { return b.scope.contains(v); }))
        return {};
      auto store = dyn_cast<affine::AffineStoreOp>(writer);
      return {buffer, b.indices.unbind(store ? store.getMap()
                                             : b.getMultiDimIdentityMap(rank),
                                       operands)};
    }
    if (forWriting)
      return isRead ? Access() : claimElement(buffer, sharers);
  }

  Values indices = b.scope.getLoopIndices();
  if (b.percent(b.has(Feature::Regular) ? 8 : 20))
    b.random.shuffle(indices);
  Access access{buffer, Exprs(rank)};
  for (unsigned dim = rank; dim--;)
    access.subscripts[dim] =
        buffer == constantlyIndexed
            ? b.indices.number(
                  b.random.below(b.ranges.extentOf(buffer, dim).lo))
            : b.indices.makeSubscript(b.ranges.extentOf(buffer, dim).lo,
                                      indices.empty() ? Value()
                                                      : indices.pop_back_val());
  return access;
}

Access Accesses::pick(bool forWriting) {
  for (unsigned attempt = 0; attempt < 3; ++attempt)
    if (Access access = find(b.buffers.pick(forWriting), forWriting))
      return access;
  // A new buffer, with an element for each iteration.
  SmallVector<int64_t> shape;
  for (Value loopIndex : b.scope.getLoopIndices())
    if (int64_t count = b.ranges.of(loopIndex).getCount(); shape.size() < 3)
      shape.push_back(count + (shape.size() < 2 && b.percent(50)));
    else
      shape.back() = std::min(shape.back() * count, Interval::limit);
  if (ShapedType::getNumElements(shape) > maxElements)
    return {};
  return find(b.buffers.add(MemRefType::get(shape, b.elementType)), forWriting);
}

Access Accesses::translate(const Access &access, ValueRange from,
                           ValueRange to) {
  if (!access || !b.scope.contains(access.buffer))
    return {};
  auto [map, operands] = b.indices.bind(access.subscripts);
  for (auto [old, current] : llvm::zip(from, to))
    llvm::replace(operands, old, current);
  if (!llvm::all_of(operands,
                    [&](Value value) { return b.scope.contains(value); }))
    return {};
  Access same{access.buffer, b.indices.unbind(map, operands)};
  for (auto [dim, subscript] : llvm::enumerate(same.subscripts))
    if (!b.indices.rangeOf(subscript).isWithin(
            {0, b.ranges.extentOf(same.buffer, dim).lo - 1}))
      return {};
  return same;
}

bool Accesses::usesAffineOp(const Access &access) {
  return !b.indices.isAffineHidden() &&
         (b.loops.prefersAffine() ? !b.sometimes(Feature::MixedAccess, 25)
                                  : b.sometimes(Feature::MixedAccess, 25)) &&
         b.indices.isAffine(access.subscripts);
}

/// In a case with chains, `affine.apply` ops compute some of the subscripts.
static BoundMap bindSubscripts(ProgramBuilder &b, Exprs subscripts) {
  for (AffineExpr &subscript : subscripts)
    if (isa<AffineBinaryOpExpr>(subscript) &&
        b.sometimes(Feature::ApplyChains, 50))
      subscript = b.indices.term(b.indices.apply(subscript));
  return b.indices.bind(subscripts);
}

Value Accesses::load(const Access &access) {
  if (!usesAffineOp(access))
    return memref::LoadOp::create(b, access.buffer,
                                  b.indices.materialize(access.subscripts));
  auto [map, operands] = bindSubscripts(b, access.subscripts);
  return affine::AffineLoadOp::create(b, access.buffer, map, operands);
}

void Accesses::store(Value value, const Access &access) {
  value = b.scalars.convert(value, access.getType());
  if (!usesAffineOp(access)) {
    memref::StoreOp::create(b, value, access.buffer,
                            b.indices.materialize(access.subscripts));
    return;
  }
  auto [map, operands] = bindSubscripts(b, access.subscripts);
  affine::AffineStoreOp::create(b, value, access.buffer, map, operands);
}

void Accesses::update(const Access &target) {
  if (!target)
    return;
  llvm::SaveAndRestore pending(pendingWrite, target);
  Value value = b.scalars.compute(target.getType());
  if (b.percent(45)) {
    Access old = b.percent(50) ? target : find(target.buffer, false);
    value = b.scalars.combine(load(old ? old : target), value);
  } else if (Operation *source = value.getDefiningOp();
             source &&
             llvm::is_contained(source->getOperands(), target.buffer) &&
             b.percent(70)) {
    value = b.scalars.combine(value, b.scalars.pick(value.getType()));
  }
  store(value, target);
}
