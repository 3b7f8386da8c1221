#include "interpreter/UnrunCode.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace loopfuzz::interpreter {

namespace {
/// Sorts the blocks that were not entered into dead ones, which constants keep
/// out of reach, and the rest.
class Liveness {
public:
  explicit Liveness(const Blocks &entered) : entered(entered) {}
  void visit(Operation *op);

  /// The outermost blocks that were not entered, and are not dead.
  SmallVector<Block *> missed;
  bool hasUnrunCode = false;

private:
  bool areFixed(ValueRange values) const {
    return llvm::all_of(values, [&](Value v) { return fixed.contains(v); });
  }
  bool hasFixedControl(Operation *op) const;
  void visit(Region &region, bool isFixed);

  const Blocks &entered;
  /// Values that are the same whatever the arguments are.
  DenseSet<Value> fixed;
};

/// Gives each block a number that stands for its ops, for all that they compute
/// with, and for the ops around them.
class Fingerprints {
public:
  explicit Fingerprints(Operation *function) {
    add(function, llvm::hash_code(0));
  }

  DenseMap<Block *, size_t> ofBlocks;

private:
  llvm::hash_code add(Operation *op, llvm::hash_code place);

  DenseMap<Value, llvm::hash_code> ofValues;
};
} // namespace

bool Liveness::hasFixedControl(Operation *op) const {
  if (isa<scf::WhileOp>(op))
    return false;
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  return areFixed(
      op->getOperands().drop_back(loop ? loop.getInits().size() : 0));
}

void Liveness::visit(Region &region, bool isFixed) {
  SmallVector<Block *> pending;
  if (!isFixed && !region.empty())
    pending.push_back(&region.front());
  for (Block &block : region) {
    if (!entered.contains(&block)) {
      hasUnrunCode = true;
      continue;
    }
    for (Operation &op : block)
      visit(&op);
    // A branch's first operand decides where it goes.
    if (block.getNumSuccessors() > 1 &&
        !areFixed(block.back().getOperands().take_front(1)))
      llvm::append_range(pending, block.getSuccessors());
  }
  Blocks seen;
  while (!pending.empty()) {
    Block *block = pending.pop_back_val();
    if (entered.contains(block) || !seen.insert(block).second)
      continue;
    if (!llvm::hasSingleElement(*block) || block->back().getNumOperands())
      missed.push_back(block);
    llvm::append_range(pending, block->getSuccessors());
  }
}

void Liveness::visit(Operation *op) {
  bool isFixed = hasFixedControl(op);
  if (op->getNumRegions() == 0 && isFixed && isMemoryEffectFree(op))
    fixed.insert_range(op->getResults());
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op); loop && isFixed)
    if (auto inductions = loop.getLoopInductionVars())
      fixed.insert_range(*inductions);
  for (Region &region : op->getRegions())
    visit(region, isFixed);
}

llvm::hash_code Fingerprints::add(Operation *op, llvm::hash_code place) {
  // A constant means the same wherever it stands.
  llvm::hash_code own = llvm::hash_combine(
      op->hasTrait<OpTrait::ConstantLike>() ? llvm::hash_code(0) : place,
      op->getName(), op->getAttrDictionary(), TypeRange(op->getResults()));
  for (Value operand : op->getOperands())
    own = llvm::hash_combine(own,
                             ofValues.lookup_or(operand, llvm::hash_code(0)));

  llvm::hash_code whole = own;
  for (Region &region : op->getRegions())
    for (auto [number, block] : llvm::enumerate(region)) {
      llvm::hash_code inside =
          llvm::hash_combine(own, region.getRegionNumber(), number);
      for (BlockArgument argument : block.getArguments())
        ofValues[argument] =
            llvm::hash_combine(inside, argument.getArgNumber());
      // The order of two loops matters, even if neither has changed.
      llvm::hash_code contents = inside;
      unsigned numNests = 0;
      for (Operation &nested : block) {
        unsigned rank = nested.getNumRegions() ? ++numNests : 0;
        contents = llvm::hash_combine(
            contents, add(&nested, llvm::hash_combine(inside, rank)));
      }
      ofBlocks[&block] = contents;
      whole = llvm::hash_combine(whole, contents);
    }
  for (OpResult result : op->getResults())
    ofValues[result] = llvm::hash_combine(whole, result.getResultNumber());
  return whole;
}

UnrunCode findUnrunCode(Operation *function, Operation *twin,
                        const Blocks &entered) {
  Liveness liveness(entered);
  liveness.visit(function);
  UnrunCode unrun{nullptr, liveness.hasUnrunCode};
  if (liveness.missed.empty())
    return unrun;
  Fingerprints own(function);
  DenseSet<size_t> others;
  if (twin) {
    Fingerprints theirs(twin);
    others.insert_range(llvm::make_second_range(theirs.ofBlocks));
  }
  auto *first = llvm::find_if(liveness.missed, [&](Block *block) {
    return !others.contains(own.ofBlocks.lookup(block));
  });
  unrun.changed = first == liveness.missed.end() ? nullptr : *first;
  return unrun;
}

} // namespace loopfuzz::interpreter
