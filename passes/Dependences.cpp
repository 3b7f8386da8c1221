#include "passes/Dependences.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "passes/AffineArithmetic.h"
#include "passes/Launch.h"
#include "passes/Traversal.h"
#include "llvm/ADT/MapVector.h"

#include <numeric>

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;

/// Comparing pairs proves more than comparing all accesses of a buffer at once,
/// but takes quadratic time.
constexpr size_t kMaxPairwiseAccesses = 64;

namespace {
/// What a symbol of a subscript stands for: an opaque value, or the number of
/// iterations that a loop has done.
struct Variable {
  /// The number of mapped loops that it varies with.
  unsigned depth;
  int64_t min = INT64_MIN, max = INT64_MAX;
};

struct Access {
  MemoryUse use;
  Buffer buffer;
  /// Null where unknown; empty if the op may touch any element.
  SmallVector<AffineExpr, 4> subscripts;
  /// The number of mapped loops around it.
  unsigned depth;
  bool isAfterBarrier;
};

/// A subscript as one mapped loop sees it: `fixed + stride * counter + rest`,
/// where `fixed` is the same in all iterations and `rest` is a constant plus
/// terms that are not.
struct Subscript {
  FlatSum fixed;
  int64_t stride = 0, constant = 0;
  /// The bounds of `rest`, and a divisor of its terms.
  WideInt min = 0, max = 0;
  int64_t divisor = 0;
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
  AffineExpr addVariable(Variable variable);
  AffineExpr getExpr(Value value);
  AffineExpr evaluate(AffineExpr expr, unsigned numDims, ValueRange operands);
  SmallVector<AffineExpr, 4> evaluate(AffineMap map, ValueRange operands);
  void addLoop(AffineForOp loop);
  SmallVector<AffineExpr, 4> getSubscripts(Operation *op);
  LogicalResult visit(Operation *op);

  Subscript split(AffineExpr expr, unsigned level);
  bool areIndependent(ArrayRef<const Access *> group, unsigned level);
  LogicalResult checkBuffer(ArrayRef<const Access *> group, unsigned level);
  LogicalResult checkLoop(unsigned level);
  LogicalResult refuse(unsigned level, Operation *first, Operation *second);

  ArrayRef<AffineForOp> loops;
  Operation *synchronized;
  Buffers &buffers;
  MLIRContext *context;
  SmallVector<Variable> variables;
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

AffineExpr DependenceChecker::addVariable(Variable variable) {
  variables.push_back(variable);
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
  exprs[loop.getInductionVar()] =
      combineExprs(AffineExprKind::Add, start, scaleExpr(counter, step));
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

Subscript DependenceChecker::split(AffineExpr expr, unsigned level) {
  FlatSum sum(expr);
  Subscript subscript;
  subscript.min = subscript.max = subscript.constant = sum.constant;
  for (auto [term, factor] : sum.terms) {
    bool varies = false;
    term.walk([&](AffineExpr part) {
      if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
        varies |= variables[symbol.getPosition()].depth > level;
    });
    if (term == counters[level]) {
      subscript.stride = factor;
    } else if (!varies) {
      subscript.fixed.add(term, factor);
    } else {
      Variable range{};
      if (auto symbol = dyn_cast<AffineSymbolExpr>(term))
        range = variables[symbol.getPosition()];
      else if (term.getKind() == AffineExprKind::Mod)
        range = {0, 0,
                 getConstantValue(cast<AffineBinaryOpExpr>(term).getRHS())
                         .value_or(INT64_MAX) -
                     1};
      subscript.min += WideInt(factor) * (factor > 0 ? range.min : range.max);
      subscript.max += WideInt(factor) * (factor > 0 ? range.max : range.min);
      subscript.divisor = std::gcd(subscript.divisor, factor);
    }
  }
  return subscript;
}

/// Whether subscripts that are equal belong to the same iteration.
static bool determineIteration(ArrayRef<Subscript> subscripts, int64_t last) {
  const Subscript &first = subscripts.front();
  WideInt min = first.min, max = first.max;
  int64_t divisor = 0;
  for (const Subscript &subscript : subscripts) {
    if (subscript.stride != first.stride)
      return false;
    min = std::min(min, subscript.min);
    max = std::max(max, subscript.max);
    divisor = std::gcd(std::gcd(divisor, subscript.divisor),
                       subscript.constant - first.constant);
  }
  // Either the rest cannot make up for one iteration, or it moves in steps
  // that no number of iterations makes up for.
  int64_t stride = std::abs(first.stride);
  return stride != 0 &&
         (max - min < stride || divisor / std::gcd(divisor, stride) > last);
}

/// Whether two subscripts differ in any two iterations.
static bool neverMeet(const Subscript &lhs, const Subscript &rhs,
                      int64_t last) {
  auto isBelow = [&](const Subscript &low, const Subscript &high) {
    return low.max + WideInt(std::max<int64_t>(low.stride, 0)) * last <
           high.min + WideInt(std::min<int64_t>(high.stride, 0)) * last;
  };
  int64_t divisor = std::gcd(std::gcd(lhs.stride, rhs.stride),
                             std::gcd(lhs.divisor, rhs.divisor));
  return isBelow(lhs, rhs) || isBelow(rhs, lhs) ||
         (divisor != 0 && (lhs.constant - rhs.constant) % divisor != 0);
}

/// Whether no two iterations reach the same element by accesses of `group`.
bool DependenceChecker::areIndependent(ArrayRef<const Access *> group,
                                       unsigned level) {
  int64_t last = variables[counters[level].getPosition()].max;
  if (last == 0 && llvm::all_of(group, [&](const Access *access) {
        return access->depth > level;
      }))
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

  for (size_t dim = 0; dim < first.subscripts.size(); ++dim) {
    SmallVector<Subscript, 2> subscripts;
    bool areComparable = llvm::all_of(group, [&](const Access *access) {
      if (!access->subscripts[dim])
        return false;
      auto &terms =
          subscripts.emplace_back(split(access->subscripts[dim], level))
              .fixed.terms;
      auto &firstTerms = subscripts.front().fixed.terms;
      return std::is_permutation(terms.begin(), terms.end(), firstTerms.begin(),
                                 firstTerms.end());
    });
    if (areComparable &&
        (determineIteration(subscripts, last) ||
         (group.size() == 2 && neverMeet(subscripts[0], subscripts[1], last))))
      return true;
  }
  return false;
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
  if (llvm::none_of(group, writes) || areIndependent(group, level))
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
