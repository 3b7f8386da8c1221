// affine-cfg: raises accesses and control flow. Whether an op can be raised
// depends only on the ops before and around it, so one walk reaches the
// fixpoint.

#include "passes/AffineArithmetic.h"
#include "passes/IndexAnalysis.h"
#include "passes/Passes.h"
#include "passes/Reductions.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"

namespace loopfuzz {
#define GEN_PASS_DEF_AFFINECFGPASS
#include "passes/Passes.h.inc"
} // namespace loopfuzz

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;
using arith::AtomicRMWKind;
using arith::CmpIPredicate;

namespace {
/// The constraints of an integer set.
struct Conjunction {
  SmallVector<AffineExpr> exprs;
  SmallVector<bool> isEquality;
  /// How many more ops to look at, which keeps the pass linear.
  int budget = 128;
  /// Whether the comparison that is being added is of indices, whose difference
  /// is taken not to overflow.
  bool comparesIndices = true;
};

/// The lower or the upper bounds of the dimensions of a loop.
struct LoopBounds {
  SmallVector<AffineExpr> exprs;
  SmallVector<unsigned> groupSizes;
};

/// Raises the ops of one affine scope. Each `raise` returns the new op, or null
/// if the op stays.
class Raiser {
public:
  Raiser(Region &scope, Leftovers &leftovers)
      : scope(scope), leftovers(leftovers), builder(scope.getContext()),
        analysis(scope, builder, leftovers) {}
  void run();

private:
  Operation *raise(Operation *op);
  Operation *raiseAccess(Operation *op, Value memref, ValueRange indices);
  Operation *raiseFor(scf::ForOp op);
  Operation *raiseParallel(scf::ParallelOp op);
  Operation *raiseIf(scf::IfOp op);

  bool addCondition(Value condition, bool holds, Conjunction &set);
  bool addComparison(CmpIPredicate predicate, Value lhs, Value rhs,
                     Conjunction &set);
  bool addOrder(IndexForm low, IndexForm high, int64_t gap, bool isEquality,
                Conjunction &set);
  bool addBounds(ValueRange values, bool isMin, LoopBounds &bounds);
  SmallVector<AffineMap> bind(const LoopBounds &bounds,
                              SmallVectorImpl<Value> &operands);
  std::optional<int64_t> getStep(Value step);
  void moveBody(Region &from, Region &to);
  Operation *replace(Operation *op, Operation *raised, ValueRange results);

  Region &scope;
  Leftovers &leftovers;
  OpBuilder builder;
  IndexAnalysis analysis;
};
} // namespace

Operation *Raiser::replace(Operation *op, Operation *raised,
                           ValueRange results) {
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (!raised->hasAttr(attribute.getName()))
      raised->setDiscardableAttr(attribute.getName(), attribute.getValue());
  leftovers.replace(op, results);
  return raised;
}

void Raiser::moveBody(Region &from, Region &to) {
  to.takeBody(from);
  Operation *terminator = to.front().getTerminator();
  OpBuilder atEnd(terminator);
  AffineYieldOp::create(atEnd, terminator->getLoc(), terminator->getOperands());
  terminator->erase();
}

Operation *Raiser::raiseAccess(Operation *op, Value memref,
                               ValueRange indices) {
  SmallVector<AffineExpr> subscripts;
  for (Value index : indices) {
    IndexForm form = analysis.getSingle(index);
    if (!form)
      return nullptr;
    subscripts.push_back(form.exprs[0]);
  }
  SmallVector<Value> operands;
  AffineMap map = analysis.bind(subscripts, operands);
  Operation *raised;
  if (auto store = dyn_cast<memref::StoreOp>(op))
    raised = AffineStoreOp::create(builder, op->getLoc(), store.getValue(),
                                   memref, map, operands);
  else
    raised = AffineLoadOp::create(builder, op->getLoc(), memref, map, operands);
  return replace(op, raised, raised->getResults());
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

std::optional<int64_t> Raiser::getStep(Value step) {
  IndexForm form = analysis.getSingle(step);
  if (form.mayWrap || form.range.min != form.range.max || form.range.min <= 0)
    return std::nullopt;
  return form.range.min;
}

Operation *Raiser::raiseFor(scf::ForOp op) {
  IndexForm lower = analysis.getExtremum(op.getLowerBound(), /*isMin=*/false);
  IndexForm upper = analysis.getExtremum(op.getUpperBound(), /*isMin=*/true);
  std::optional<int64_t> step = getStep(op.getStep());
  if (!lower || !upper || !step ||
      (op.getUnsignedCmp() && (lower.range.min < 0 || upper.range.min < 0)))
    return nullptr;

  SmallVector<Value> lowerOperands, upperOperands;
  AffineMap lowerMap = analysis.bind(lower.exprs, lowerOperands);
  AffineMap upperMap = analysis.bind(upper.exprs, upperOperands);
  auto loop =
      AffineForOp::create(builder, op.getLoc(), lowerOperands, lowerMap,
                          upperOperands, upperMap, *step, op.getInitArgs());
  moveBody(op.getRegion(), loop.getRegion());

  Value iv = loop.getInductionVar();
  if (Type type = iv.getType(); !type.isIndex()) {
    iv.setType(builder.getIndexType());
    builder.setInsertionPointToStart(loop.getBody());
    auto narrow = arith::IndexCastOp::create(builder, op.getLoc(), type, iv);
    iv.replaceAllUsesExcept(narrow, narrow);
    leftovers.add(narrow);
  }
  return replace(op, loop, loop.getResults());
}

bool Raiser::addBounds(ValueRange values, bool isMin, LoopBounds &bounds) {
  return llvm::all_of(values, [&](Value value) {
    IndexForm form = analysis.getExtremum(value, isMin);
    llvm::append_range(bounds.exprs, form.exprs);
    bounds.groupSizes.push_back(form.exprs.size());
    return bool(form);
  });
}

SmallVector<AffineMap> Raiser::bind(const LoopBounds &bounds,
                                    SmallVectorImpl<Value> &operands) {
  AffineMap all = analysis.bind(bounds.exprs, operands);
  SmallVector<AffineMap> maps;
  unsigned start = 0;
  for (unsigned size : bounds.groupSizes) {
    maps.push_back(all.getSliceMap(start, size));
    start += size;
  }
  return maps;
}

/// The kind of `affine.parallel` reduction that does what `body` does.
static std::optional<AtomicRMWKind> matchReduction(Block &body, Value init) {
  Operation *combiner = &body.front();
  ReductionChain first, second;
  if (!llvm::hasNItems(body, 2) || !first.follow(body.getArgument(0), &body) ||
      !second.follow(body.getArgument(1), &body))
    return std::nullopt;
  // The verifier rejects these kinds on signless integers, and all on indices.
  std::optional<AtomicRMWKind> kind = first.kind;
  if (init.getType().isIndex() ||
      llvm::is_contained({AtomicRMWKind::xori, AtomicRMWKind::maxs,
                          AtomicRMWKind::mins, AtomicRMWKind::maxu,
                          AtomicRMWKind::minu},
                         kind))
    return std::nullopt;
  // An affine sum starts from +0, so it cannot give -0.
  APFloat start(0.0);
  if (kind == AtomicRMWKind::addf &&
      !hasFastMathFlag(combiner, arith::FastMathFlags::nsz) &&
      (!matchPattern(init, m_ConstantFloat(&start)) || start.isNegZero()))
    return std::nullopt;
  return kind;
}

Operation *Raiser::raiseParallel(scf::ParallelOp op) {
  LoopBounds lower, upper;
  if (!addBounds(op.getLowerBound(), /*isMin=*/false, lower) ||
      !addBounds(op.getUpperBound(), /*isMin=*/true, upper))
    return nullptr;
  SmallVector<int64_t> steps;
  for (Value value : op.getStep()) {
    std::optional<int64_t> step = getStep(value);
    if (!step)
      return nullptr;
    steps.push_back(*step);
  }
  SmallVector<AtomicRMWKind> kinds;
  for (auto [region, init] : llvm::zip_equal(
           op.getBody()->getTerminator()->getRegions(), op.getInitVals())) {
    std::optional<AtomicRMWKind> kind = matchReduction(region.front(), init);
    if (!kind)
      return nullptr;
    kinds.push_back(*kind);
  }

  SmallVector<Value> lowerOperands, upperOperands;
  SmallVector<AffineMap> lowerMaps = bind(lower, lowerOperands);
  SmallVector<AffineMap> upperMaps = bind(upper, upperOperands);
  auto band = AffineParallelOp::create(
      builder, op.getLoc(), op.getResultTypes(), kinds, lowerMaps,
      lowerOperands, upperMaps, upperOperands, steps);
  moveBody(op.getRegion(), band.getRegion());

  // The affine op has no initial values.
  SmallVector<Value> results(band.getResults());
  for (auto [result, kind, init] :
       llvm::zip_equal(results, kinds, op.getInitVals())) {
    Attribute start;
    Attribute identity = kind == AtomicRMWKind::addf
                             ? builder.getZeroAttr(init.getType())
                             : getReductionIdentity(kind, init.getType());
    if (!matchPattern(init, m_Constant(&start)) || start != identity)
      result = arith::getReductionOp(kind, builder, op.getLoc(), init, result);
  }
  return replace(op, band, results);
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

/// Whether `high - low - gap` may overflow for any of their expressions.
static bool mayOverflow(const IndexForm &low, const IndexForm &high,
                        int64_t gap) {
  if (low.getConstant() == 0 && gap == 0)
    return false;
  Interval below = low.getSides(), above = high.getSides();
  return low.mayWrap || high.mayWrap || below.min == INT64_MIN ||
         WideInt(above.max) - below.min > INT64_MAX ||
         WideInt(above.min) - below.max - gap < INT64_MIN;
}

/// Adds `low + gap <= high`, or `==`. `low` may be a maximum, `high` a minimum.
bool Raiser::addOrder(IndexForm low, IndexForm high, int64_t gap,
                      bool isEquality, Conjunction &set) {
  bool isExact = !set.comparesIndices || low.sides || high.sides;
  if (!low || !high || (isExact && mayOverflow(low, high, gap)))
    return false;
  if (low.getConstant() != 0 || gap != 0) {
    low = analysis.seal(low);
    high = analysis.seal(high);
  }
  for (AffineExpr above : high.exprs) {
    for (AffineExpr below : low.exprs) {
      set.exprs.push_back(subtractExprs(subtractExprs(above, below),
                                        builder.getAffineConstantExpr(gap)));
      set.isEquality.push_back(isEquality);
    }
  }
  return !llvm::is_contained(set.exprs, AffineExpr());
}

bool Raiser::addComparison(CmpIPredicate predicate, Value lhs, Value rhs,
                           Conjunction &set) {
  using P = CmpIPredicate;
  if (predicate == P::ne)
    return false;
  set.comparesIndices = lhs.getType().isIndex();
  if (predicate == P::eq) {
    IndexForm left = analysis.getSingle(lhs);
    return addOrder(analysis.getSingle(rhs), left, 0, /*isEquality=*/true, set);
  }
  if (llvm::is_contained({P::sgt, P::sge, P::ugt, P::uge}, predicate))
    std::swap(lhs, rhs);
  IndexForm low = analysis.getExtremum(lhs, /*isMin=*/false);
  IndexForm high = analysis.getExtremum(rhs, /*isMin=*/true);
  if (llvm::is_contained({P::ult, P::ule, P::ugt, P::uge}, predicate)) {
    // Read as unsigned, a negative `lhs` exceeds any `rhs` that is not.
    IndexForm zero{{builder.getAffineConstantExpr(0)}};
    if (high.range.min < 0 ||
        (low.range.min < 0 &&
         !addOrder(zero, analysis.getExtremum(lhs, /*isMin=*/true), 0,
                   /*isEquality=*/false, set)))
      return false;
  }
  bool isStrict =
      llvm::is_contained({P::slt, P::sgt, P::ult, P::ugt}, predicate);
  return addOrder(low, high, isStrict, /*isEquality=*/false, set);
}

/// Adds the constraints under which `condition` equals `holds`.
bool Raiser::addCondition(Value condition, bool holds, Conjunction &set) {
  Operation *op = condition.getDefiningOp();
  if (!op || --set.budget < 0)
    return false;
  if (std::optional<int64_t> constant = getConstantIntValue(condition)) {
    set.exprs.push_back(
        builder.getAffineConstantExpr(bool(*constant) != holds));
    set.isEquality.push_back(true);
    return true;
  }
  if (holds ? isa<arith::AndIOp>(op) : isa<arith::OrIOp>(op))
    return addCondition(op->getOperand(0), holds, set) &&
           addCondition(op->getOperand(1), holds, set);
  if (isa<arith::XOrIOp>(op) && matchPattern(op->getOperand(1), m_One()))
    return addCondition(op->getOperand(0), !holds, set);

  std::optional<CmpIPredicate> predicate;
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    predicate = compare.getPredicate();
  else if (auto compare = dyn_cast<index::CmpOp>(op))
    predicate = arith::symbolizeCmpIPredicate(
        index::stringifyIndexCmpPredicate(compare.getPred()));
  return predicate &&
         addComparison(holds ? *predicate : arith::invertPredicate(*predicate),
                       op->getOperand(0), op->getOperand(1), set);
}

Operation *Raiser::raiseIf(scf::IfOp op) {
  // A disjunction or an inequality is the negation of an integer set.
  Conjunction set;
  Region *inside = &op.getThenRegion(), *outside = &op.getElseRegion();
  if (!addCondition(op.getCondition(), /*holds=*/true, set)) {
    set = {};
    if (!addCondition(op.getCondition(), /*holds=*/false, set))
      return nullptr;
    std::swap(inside, outside);
  }

  SmallVector<Value> operands;
  AffineMap map = analysis.bind(set.exprs, operands);
  auto raised =
      AffineIfOp::create(builder, op.getLoc(), op.getResultTypes(),
                         IntegerSet::get(map.getNumDims(), map.getNumSymbols(),
                                         map.getResults(), set.isEquality),
                         operands, /*withElseRegion=*/!outside->empty());
  if (!inside->empty())
    moveBody(*inside, raised.getThenRegion());
  if (!outside->empty())
    moveBody(*outside, raised.getElseRegion());
  return replace(op, raised, raised.getResults());
}

//===----------------------------------------------------------------------===//
// The pass
//===----------------------------------------------------------------------===//

Operation *Raiser::raise(Operation *op) {
  builder.setInsertionPoint(op);
  // Affine accesses have no place for hints to the back end.
  if (auto load = dyn_cast<memref::LoadOp>(op);
      load && !load.getNontemporal() && !load.getAlignment())
    return raiseAccess(op, load.getMemRef(), load.getIndices());
  if (auto store = dyn_cast<memref::StoreOp>(op);
      store && !store.getNontemporal() && !store.getAlignment())
    return raiseAccess(op, store.getMemRef(), store.getIndices());
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return raiseFor(loop);
  if (auto band = dyn_cast<scf::ParallelOp>(op))
    return raiseParallel(band);
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return raiseIf(branch);
  return nullptr;
}

void Raiser::run() {
  walkInOrder(scope, [&](Operation *op) -> Operation * {
    if (op->hasTrait<OpTrait::AffineScope>() && hasOrderedRegions(op)) {
      for (Region &region : op->getRegions())
        Raiser(region, leftovers).run();
      return nullptr;
    }
    Operation *raised = raise(op);
    return analysis.visit(raised ? raised : op);
  });
}

namespace {
struct AffineCFG : loopfuzz::impl::AffineCFGPassBase<AffineCFG> {
  void runOnOperation() override {
    Region &body = getOperation().getBody();
    Leftovers leftovers;
    Raiser(body, leftovers).run();
    leftovers.eraseUnused();
    repairAffineOperands(body);
  }
};
} // namespace
