#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace loopfuzz;

SmallVector<Operation *> Scope::getEnclosingOps() {
  SmallVector<Operation *> ops;
  for (Operation *op = b.getBlock()->getParentOp();
       !op->hasTrait<OpTrait::IsIsolatedFromAbove>(); op = op->getParentOp())
    ops.push_back(op);
  return ops;
}

Operation *Scope::getFunction() {
  SmallVector<Operation *> ops = getEnclosingOps();
  return ops.empty() ? b.getBlock()->getParentOp() : ops.back()->getParentOp();
}

Values Scope::findValues(function_ref<bool(Value)> wanted) {
  Values found;
  auto offer = [&](Value value) {
    if (wanted(value) && !llvm::is_contained(hidden, value))
      found.push_back(value);
  };
  auto collect = [&](Block *block, Block::iterator end) {
    for (Operation &op : llvm::reverse(llvm::make_range(block->begin(), end)))
      // Poison goes only where it is put on purpose.
      for (Value result : op.getResults())
        if (!isa<ub::PoisonOp>(op))
          offer(result);
    for (Value argument : llvm::reverse(block->getArguments()))
      offer(argument);
  };
  Block *block = b.getBlock();
  for (Block::iterator end = b.getInsertionPoint();;) {
    collect(block, end);
    // Of the blocks that dominate this one, only the entry is cheap to know.
    if (Block *entry = &block->getParent()->front(); entry != block)
      collect(entry, entry->end());
    Operation *parent = block->getParentOp();
    if (parent->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return found;
    block = parent->getBlock();
    end = parent->getIterator();
  }
}

llvm::SaveAndRestore<Values> Scope::hide(ValueRange values, unsigned chance) {
  Values all = hidden;
  if (b.percent(chance))
    llvm::append_range(all, values);
  return {hidden, std::move(all)};
}

Value Scope::pickValue(function_ref<bool(Value)> wanted) {
  Values candidates = findValues(wanted);
  return candidates.empty() ? Value() : b.random.pickNear(candidates);
}

bool Scope::contains(Value value) {
  bool isFound = false;
  findValues([&](Value other) {
    isFound |= other == value;
    return false;
  });
  return isFound;
}

Values Scope::getLoopIndices() {
  Values indices;
  SmallVector<Operation *> ops = getEnclosingOps();
  for (Operation *op : llvm::reverse(ops))
    for (Value index : getInductionVars(op))
      if (Interval range = b.ranges.of(index);
          range.isKnown() && (range.hi > 0 || !isa<gpu::LaunchOp>(op)) &&
          !llvm::is_contained(hidden, index))
        indices.push_back(index);
  return indices;
}

int64_t Scope::countIterations() {
  constexpr int64_t unknownTrips = 3;
  int64_t count = callerIterations;
  auto repeat = [&](Interval range) {
    count =
        std::min(count * (range.isKnown() ? range.getCount() : unknownTrips),
                 Interval::limit);
  };
  for (Operation *op : getEnclosingOps()) {
    for (Value index : getInductionVars(op))
      repeat(b.ranges.of(index));
    if (isa<scf::WhileOp>(op))
      repeat(Interval());
  }
  return count;
}

bool Scope::isParallelLoop(Operation *op) {
  return isa<affine::AffineParallelOp, scf::ParallelOp, scf::ForallOp,
             gpu::LaunchOp>(op) ||
         llvm::is_contained(independentLoops, op);
}

bool Scope::isInParallel() {
  return isa<gpu::GPUFuncOp>(getFunction()) ||
         llvm::any_of(getEnclosingOps(),
                      [&](Operation *op) { return isParallelLoop(op); });
}

Region *Scope::getAffineScope() {
  Region *region = b.getBlock()->getParent();
  while (!region->getParentOp()->hasTrait<OpTrait::AffineScope>())
    region = region->getParentRegion();
  return region;
}

bool Scope::isValidDim(Value value) {
  return affine::isValidDim(value, getAffineScope());
}

bool Scope::isValidSymbol(Value value) {
  return affine::isValidSymbol(value, getAffineScope());
}

bool Scope::mustLead() {
  return b.has(Feature::LeadingLoop) &&
         b.getInsertionPoint() == b.getBlock()->begin() &&
         b.getBlock()->isEntryBlock() && getEnclosingOps().empty();
}
