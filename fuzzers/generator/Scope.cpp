// What lies around the insertion point.

#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace loopfuzz;

ProgramBuilder::ProgramBuilder(ModuleOp module, const Profile &profile,
                               Random &random)
    : ImplicitLocOpBuilder(UnknownLoc::get(module.getContext()),
                           module.getContext()),
      module(module), profile(profile), random(random) {
  setListener(this);
  if (sometimes(Feature::IndexElements, 60))
    elementType = getIndexType();
  else if (sometimes(Feature::Floats, 70))
    elementType = percent(70)   ? getF32Type()
                  : percent(65) ? getF64Type()
                                : getF16Type();
  else if (has(Feature::Large))
    elementType = getI64Type();
  else
    elementType = getIntegerType(random.oneOf({32, 32, 32, 32, 64, 64, 16, 8}));
}

SmallVector<Operation *> ProgramBuilder::getEnclosingOps() {
  SmallVector<Operation *> ops;
  for (Operation *op = getBlock()->getParentOp();
       !op->hasTrait<OpTrait::IsIsolatedFromAbove>(); op = op->getParentOp())
    ops.push_back(op);
  return ops;
}

Operation *ProgramBuilder::getFunction() {
  SmallVector<Operation *> ops = getEnclosingOps();
  return ops.empty() ? getBlock()->getParentOp() : ops.back()->getParentOp();
}

Values ProgramBuilder::findValues(function_ref<bool(Value)> wanted) {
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
  Block *block = getBlock();
  for (Block::iterator end = getInsertionPoint();;) {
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

llvm::SaveAndRestore<Values> ProgramBuilder::hide(ValueRange values,
                                                  unsigned chance) {
  Values all = hidden;
  if (percent(chance))
    llvm::append_range(all, values);
  return {hidden, std::move(all)};
}

Value ProgramBuilder::pickValue(function_ref<bool(Value)> wanted) {
  Values candidates = findValues(wanted);
  return candidates.empty() ? Value() : random.pickNear(candidates);
}

bool ProgramBuilder::isInScope(Value value) {
  bool isFound = false;
  findValues([&](Value other) {
    isFound |= other == value;
    return false;
  });
  return isFound;
}

Values ProgramBuilder::getLoopIndices() {
  Values indices;
  SmallVector<Operation *> ops = getEnclosingOps();
  for (Operation *op : llvm::reverse(ops))
    for (Value index : getInductionVars(op))
      if (Interval range = ranges.of(index);
          range.isKnown() && (range.hi > 0 || !isa<gpu::LaunchOp>(op)) &&
          !llvm::is_contained(hidden, index))
        indices.push_back(index);
  return indices;
}

int64_t ProgramBuilder::countIterations() {
  constexpr int64_t unknownTrips = 3;
  int64_t count = callerIterations;
  auto repeat = [&](Interval range) {
    count =
        std::min(count * (range.isKnown() ? range.getCount() : unknownTrips),
                 Interval::limit);
  };
  for (Operation *op : getEnclosingOps()) {
    for (Value index : getInductionVars(op))
      repeat(ranges.of(index));
    if (isa<scf::WhileOp>(op))
      repeat(Interval());
  }
  return count;
}

bool ProgramBuilder::isParallelLoop(Operation *op) {
  return isa<affine::AffineParallelOp, scf::ParallelOp, scf::ForallOp,
             gpu::LaunchOp>(op) ||
         llvm::is_contained(independentLoops, op);
}

bool ProgramBuilder::isInParallel() {
  return isa<gpu::GPUFuncOp>(getFunction()) ||
         llvm::any_of(getEnclosingOps(),
                      [&](Operation *op) { return isParallelLoop(op); });
}

Region *ProgramBuilder::getAffineScope() {
  Region *region = getBlock()->getParent();
  while (!region->getParentOp()->hasTrait<OpTrait::AffineScope>())
    region = region->getParentRegion();
  return region;
}

bool ProgramBuilder::isValidDim(Value value) {
  return affine::isValidDim(value, getAffineScope());
}

bool ProgramBuilder::isValidSymbol(Value value) {
  return affine::isValidSymbol(value, getAffineScope());
}

bool ProgramBuilder::mustLead() {
  return has(Feature::LeadingLoop) &&
         getInsertionPoint() == getBlock()->begin() &&
         getBlock()->isEntryBlock() && getEnclosingOps().empty();
}

bool ProgramBuilder::canChangeSignature() {
  auto function = dyn_cast<func::FuncOp>(getFunction());
  // The generator calls private functions only.
  return function && function.isPublic() &&
         (llvm::hasSingleElement(module.getOps<func::FuncOp>()) ||
          SymbolTable::symbolKnownUseEmpty(function, module));
}

Value ProgramBuilder::addArgument(Type type) {
  constexpr unsigned maxArguments = 12;
  if (!canChangeSignature())
    return {};
  auto function = cast<func::FuncOp>(getFunction());
  unsigned position = function.getNumArguments();
  if (position >= maxArguments ||
      failed(function.insertArgument(position, type, {}, getLoc())))
    return {};
  return function.getArgument(position);
}

bool ProgramBuilder::addResult(Value value) {
  constexpr unsigned maxResults = 8;
  auto exit = getBlock()->empty()
                  ? func::ReturnOp()
                  : dyn_cast<func::ReturnOp>(getBlock()->back());
  if (!exit || exit.getNumOperands() >= maxResults || !canChangeSignature())
    return false;
  auto function = cast<func::FuncOp>(getFunction());
  if (!llvm::hasSingleElement(function.getOps<func::ReturnOp>()) ||
      failed(function.insertResult(exit.getNumOperands(), value.getType(), {})))
    return false;
  exit.getOperandsMutable().append(value);
  return true;
}

std::string ProgramBuilder::makeSymbol(StringRef stem) {
  for (unsigned suffix = 0;; ++suffix)
    if (std::string name = (stem + Twine(suffix)).str();
        !module.lookupSymbol(name))
      return name;
}
