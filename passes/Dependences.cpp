#include "passes/Dependences.h"

#include "passes/AffineArithmetic.h"
#include "passes/Launch.h"
#include "passes/Subscripts.h"
#include "passes/Traversal.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;

/// Comparing pairs proves more than comparing all accesses of a buffer at once,
/// but takes quadratic time.
constexpr size_t kMaxPairwiseAccesses = 64;

namespace {
struct Access {
  MemoryUse use;
  Buffer buffer;
  /// Null where unknown; empty if the op may touch any element.
  SmallVector<AffineExpr, 4> subscripts;
  /// The number of mapped loops around it.
  unsigned depth;
  bool isAfterBarrier;
};

class DependenceChecker {
public:
  DependenceChecker(ArrayRef<AffineForOp> loops, Operation *synchronized,
                    Buffers &buffers)
      : loops(loops), synchronized(synchronized), buffers(buffers),
        context(loops.front()->getContext()) {}
  LogicalResult run();

private:
  unsigned getDepth(Region *region);
  AffineExpr addVariable(SubscriptVariable variable);
  AffineExpr getExpr(Value value);
  AffineExpr evaluate(AffineExpr expr, unsigned numDims, ValueRange operands);
  SmallVector<AffineExpr, 4> evaluate(AffineMap map, ValueRange operands);
  void addLoop(AffineForOp loop);
  SmallVector<AffineExpr, 4> getSubscripts(Operation *op);
  LogicalResult visit(Operation *op);

  bool areIndependent(ArrayRef<const Access *> group, unsigned level);
  LogicalResult checkBuffer(ArrayRef<const Access *> group, unsigned level);
  LogicalResult checkLoop(unsigned level);
  LogicalResult refuse(unsigned level, Operation *first, Operation *second);

  ArrayRef<AffineForOp> loops;
  Operation *synchronized;
  Buffers &buffers;
  MLIRContext *context;
  SmallVector<SubscriptVariable> variables;
  DenseMap<Value, AffineExpr> exprs;
  /// The variable that tells the iterations of each mapped loop apart.
  SmallVector<AffineSymbolExpr> counters;
  SmallVector<Access> accesses;
};
} // namespace

//===----------------------------------------------------------------------===//
// Collecting accesses
//===----------------------------------------------------------------------===//

unsigned DependenceChecker::getDepth(Region *region) {
  return llvm::count_if(loops, [&](AffineForOp loop) {
    return loop.getRegion().isAncestor(region);
  });
}

AffineExpr DependenceChecker::addVariable(SubscriptVariable variable) {
  variables.push_back(std::move(variable));
  return getAffineSymbolExpr(variables.size() - 1, context);
}

AffineExpr DependenceChecker::getExpr(Value value) {
  AffineExpr &expr = exprs[value];
  // Larger factors could make arith ops wrap around to the same element.
  std::optional<int64_t> constant = getConstantIntValue(value);
  if (!expr && constant && llvm::isInt<32>(*constant))
    expr = getAffineConstantExpr(*constant, context);
  if (!expr)
    expr = addVariable({getDepth(value.getParentRegion())});
  return expr;
}

AffineExpr DependenceChecker::evaluate(AffineExpr expr, unsigned numDims,
                                       ValueRange operands) {
  if (std::optional<int64_t> constant = getConstantValue(expr))
    return makeConstantExpr(*constant, context);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return getExpr(operands[getOperandPosition(expr, numDims)]);
  AffineExpr lhs = evaluate(binary.getLHS(), numDims, operands);
  return combineExprs(expr.getKind(), lhs,
                      evaluate(binary.getRHS(), numDims, operands));
}

SmallVector<AffineExpr, 4> DependenceChecker::evaluate(AffineMap map,
                                                       ValueRange operands) {
  SmallVector<AffineExpr, 4> results;
  for (AffineExpr expr : map.getResults())
    results.push_back(evaluate(expr, map.getNumDims(), operands));
  return results;
}

/// Writes the induction variable as `lower + step * counter`, so that a loop
/// over a tile is seen to stay in its tile.
void DependenceChecker::addLoop(AffineForOp loop) {
  auto lowers = evaluate(loop.getLowerBoundMap(), loop.getLowerBoundOperands());
  auto uppers = evaluate(loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  AffineExpr start = lowers.front();
  std::optional<int64_t> extent;
  for (AffineExpr lower : lowers) {
    for (AffineExpr upper : uppers) {
      std::optional<int64_t> distance =
          getConstantValue(subtractExprs(upper, lower));
      if (distance && (!extent || distance < extent)) {
        start = lower;
        extent = distance;
      }
    }
  }
  // The steps are counted from the greatest lower bound, whichever that is.
  int64_t step = lowers.size() == 1 ? loop.getStepAsInt() : 1;
  int64_t last = extent ? std::max<int64_t>(*extent - 1, 0) / step : INT64_MAX;
  AffineExpr counter = addVariable({getDepth(&loop.getRegion()), 0, last});
  AffineExpr iv =
      combineExprs(AffineExprKind::Add, start, scaleExpr(counter, step));
  exprs[loop.getInductionVar()] = iv;

  SmallVector<AffineExpr, 2> &bounds = variables.back().nonNegative;
  AffineExpr one = getAffineConstantExpr(1, context);
  for (AffineExpr lower : lowers)
    bounds.push_back(subtractExprs(iv, lower));
  for (AffineExpr upper : uppers)
    bounds.push_back(subtractExprs(subtractExprs(upper, iv), one));
  llvm::erase(bounds, AffineExpr());
  if (llvm::is_contained(loops, loop))
    counters.push_back(cast<AffineSymbolExpr>(counter));
}

SmallVector<AffineExpr, 4> DependenceChecker::getSubscripts(Operation *op) {
  if (auto load = dyn_cast<AffineLoadOp>(op))
    return evaluate(load.getMap(), load.getMapOperands());
  if (auto store = dyn_cast<AffineStoreOp>(op))
    return evaluate(store.getMap(), store.getMapOperands());
  SmallVector<AffineExpr, 4> subscripts;
  if (isa<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp>(op))
    for (Value index :
         op->getOperands().drop_front(isa<memref::LoadOp>(op) ? 1 : 2))
      subscripts.push_back(getExpr(index));
  return subscripts;
}

LogicalResult DependenceChecker::visit(Operation *op) {
  SmallVector<MemoryUse> uses;
  if (isBoundToItsLaunch(op))
    return op->emitOpError("cannot be moved into a kernel");
  if (failed(getMemoryUses(op, uses)))
    return op->emitOpError("has unknown effects, so the loop around it "
                           "cannot be shown to be parallel");
  for (MemoryUse &use : uses) {
    Operation *sibling =
        synchronized ? synchronized->getBlock()->findAncestorOpInBlock(*op)
                     : nullptr;
    accesses.push_back({use, buffers.lookup(use.memref), getSubscripts(op),
                        getDepth(op->getParentRegion()),
                        sibling && synchronized->isBeforeInBlock(sibling)});
  }

  AffineExpr result;
  if (auto loop = dyn_cast<AffineForOp>(op)) {
    addLoop(loop);
  } else if (auto apply = dyn_cast<AffineApplyOp>(op)) {
    result = evaluate(apply.getMap(), apply.getOperands()).front();
  } else if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op) &&
             op->getResult(0).getType().isIndex()) {
    AffineExpr lhs = getExpr(op->getOperand(0));
    AffineExpr rhs = getExpr(op->getOperand(1));
    result = isa<arith::SubIOp>(op)
                 ? subtractExprs(lhs, rhs)
                 : combineExprs(isa<arith::AddIOp>(op) ? AffineExprKind::Add
                                                       : AffineExprKind::Mul,
                                lhs, rhs);
  }
  if (result)
    exprs[op->getResult(0)] = result;
  return success();
}

//===----------------------------------------------------------------------===//
// Comparing accesses
//===----------------------------------------------------------------------===//

/// Whether no two iterations reach the same element by accesses of `group`. Of
/// a pair, this only compares the one with the other.
bool DependenceChecker::areIndependent(ArrayRef<const Access *> group,
                                       unsigned level) {
  bool isInLoop = llvm::all_of(
      group, [&](const Access *access) { return access->depth > level; });
  if (isInLoop && variables[counters[level].getPosition()].max == 0)
    return true;

  const Access &first = *group.front();
  Value view = first.buffer.view, root = first.buffer.root;
  if (!first.buffer.isInjective ||
      (view != root && getDepth(view.getParentRegion()) > level) ||
      (first.buffer.kind == Buffer::Unknown &&
       getDepth(root.getParentRegion()) > level))
    return false;
  for (const Access *access : group)
    if (access->buffer.view != view ||
        access->subscripts.size() != first.subscripts.size())
      return false;

  SmallVector<ArrayRef<AffineExpr>, 2> subscripts;
  for (const Access *access : group)
    subscripts.push_back(access->subscripts);
  SubscriptTester tester(variables, counters[level]);
  return tester.areApartInOneDimension(subscripts) ||
         (group.size() == 2 &&
          tester.haveNoSolution(subscripts[0], subscripts[1], isInLoop));
}

LogicalResult DependenceChecker::refuse(unsigned level, Operation *first,
                                        Operation *second) {
  InFlightDiagnostic error = loops[level]->emitOpError(
      "is not parallel: its iterations may depend on each other");
  error.attachNote(first->getLoc()) << "through this access";
  if (second != first)
    error.attachNote(second->getLoc()) << "and this one";
  return error;
}

/// `group` holds the accesses of one buffer.
LogicalResult DependenceChecker::checkBuffer(ArrayRef<const Access *> group,
                                             unsigned level) {
  auto writes = [](const Access *access) { return access->use.writes; };
  if (llvm::none_of(group, writes) ||
      (group.size() > 2 && areIndependent(group, level)))
    return success();
  for (const Access *write : llvm::make_filter_range(group, writes))
    for (const Access *other : group)
      if (group.size() > kMaxPairwiseAccesses ||
          !areIndependent({write, other}, level))
        return refuse(level, write->use.op, other->use.op);
  return success();
}

LogicalResult DependenceChecker::checkLoop(unsigned level) {
  llvm::MapVector<Value, SmallVector<const Access *>> groups;
  OverlapFinder overlaps;
  for (const Access &access : accesses) {
    Buffer buffer = access.buffer;
    bool isPrivate = buffer.kind == Buffer::Allocation &&
                     getDepth(buffer.root.getParentRegion()) > level;
    if (isPrivate || (access.depth <= level && access.isAfterBarrier))
      continue;
    if (Operation *other = overlaps.add(access.use, buffer))
      return refuse(level, other, access.use.op);
    groups[buffer.root].push_back(&access);
  }
  return success(llvm::all_of(groups, [&](auto &group) {
    return succeeded(checkBuffer(group.second, level));
  }));
}

LogicalResult DependenceChecker::run() {
  AffineForOp root = loops.front();
  addLoop(root);
  bool isValid = true;
  walkInOrder(root.getRegion(), [&](Operation *op) {
    isValid = isValid && succeeded(visit(op));
    return op;
  });
  for (unsigned level = 0; isValid && level < loops.size(); ++level)
    isValid = succeeded(checkLoop(level));
  return success(isValid);
}

LogicalResult loopfuzz::verifyParallel(ArrayRef<AffineForOp> loops,
                                       Operation *synchronized,
                                       Buffers &buffers) {
  return DependenceChecker(loops, synchronized, buffers).run();
}
