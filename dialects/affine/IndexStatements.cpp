// Statements that compute indices.

#include "dialects/affine/Parts.h"

#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace loopfuzz;

static void emitApply(ProgramBuilder &b) {
  AffineExpr expr = b.indices.makeExpr(b.random.between(1, 3), b.percent(70));
  if (b.sometimes(Feature::HugeConstants, 50)) {
    int64_t huge =
        (int64_t(1) << b.random.oneOf({31, 32, 33})) + b.random.between(-1, 1);
    b.indices.apply(
        b.random.oneOf({expr * huge, expr + huge, expr - huge, expr % huge,
                        expr.floorDiv(huge), expr.ceilDiv(huge)}));
  }
  Value value = b.has(Feature::ApplyChains) ? b.indices.materialize(expr)
                                            : b.indices.apply(expr);
  // Composing a result with one of its own operands lets terms cancel.
  while (b.percent(40)) {
    Values operands = b.indices.bind(expr).operands;
    AffineExpr other = operands.empty() || b.percent(30)
                           ? b.indices.makeExpr(1, /*affine=*/false)
                           : b.indices.term(b.random.pick(operands));
    value = b.indices.apply(b.indices.term(b.scalars.orPoison(value)) *
                                b.random.oneOf({1, 1, -1, 2}) +
                            other);
  }
}

static void emitMinMax(ProgramBuilder &b) {
  AffineExpr base = b.indices.makeExpr(b.random.below(2), /*affine=*/false);
  do {
    // Results that differ by a constant or a range can be told apart
    // statically.
    Exprs results = {base};
    do
      results.push_back(b.random.oneOf(
          {b.indices.number(b.random.between(-1, 6)),
           base + b.random.between(-2, 2),
           b.percent(50) ? b.indices.makeExpr(1, /*affine=*/false)
                         : base * 2}));
    while (b.percent(30));
    b.random.shuffle(results);
    auto [map, operands] = b.indices.bind(results);
    Value value = b.percent(60)
                      ? Value(affine::AffineMinOp::create(b, map, operands))
                      : affine::AffineMaxOp::create(b, map, operands);
    base =
        b.indices.term(value) + (b.percent(30) ? b.random.between(-2, 2) : 0);
    if (b.percent(15))
      b.indices.apply(base.ceilDiv(b.indices.pickDivisor()));
  } while (b.percent(45));
}

static SmallVector<OpFoldResult> makeBasis(ProgramBuilder &b, size_t count) {
  SmallVector<OpFoldResult> basis;
  while (basis.size() < count) {
    int64_t size = b.random.oneOf({1, 2, 2, 3, 4, 4, 6});
    if (b.percent(70))
      basis.push_back(b.getIndexAttr(size));
    else
      basis.push_back(b.scalars.orPoison(b.percent(40)
                                             ? b.scalars.index(size)
                                             : b.indices.dynamicIndex({1, 4})));
  }
  return basis;
}

static Interval rangeOfSize(ProgramBuilder &b, OpFoldResult size) {
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return {*constant, *constant};
  return b.ranges.of(cast<Value>(size));
}

static Values delinearize(ProgramBuilder &b, Value linear,
                          ArrayRef<OpFoldResult> basis, bool fits = false) {
  int64_t capacity = 1;
  for (OpFoldResult size : basis)
    capacity *= std::max<int64_t>(rangeOfSize(b, size).lo, 0);
  bool hasOuterBound =
      (fits || b.ranges.of(linear).isWithin({0, capacity - 1})) &&
      b.percent(70);
  auto op = affine::AffineDelinearizeIndexOp::create(
      b, linear, basis.drop_front(!hasOuterBound && basis.size() > 1),
      hasOuterBound);
  Values parts = op.getResults();
  for (auto [result, size] :
       llvm::zip(llvm::reverse(ArrayRef(parts).drop_front(!hasOuterBound)),
                 llvm::reverse(basis)))
    b.ranges.assume(result, {0, rangeOfSize(b, size).hi - 1});
  return parts;
}

/// Another basis that shares its tail or its head with `basis`.
static SmallVector<OpFoldResult> varyBasis(ProgramBuilder &b,
                                           SmallVector<OpFoldResult> basis) {
  if (b.percent(45))
    basis[b.random.below(basis.size())] = makeBasis(b, 1).front();
  return basis;
}

static void emitDelinearize(ProgramBuilder &b) {
  SmallVector<OpFoldResult> basis = makeBasis(b, b.random.between(1, 4));
  Values parts = delinearize(b,
                             b.indices.materialize(b.indices.makeExpr(
                                 b.random.below(3), b.percent(50))),
                             basis);
  if (parts.size() != basis.size() || b.percent(45))
    return;
  if (b.percent(25)) {
    // The same sum as a linearisation, but as an expression.
    AffineExpr sum = b.indices.number(0);
    for (auto [part, size] : llvm::zip(parts, varyBasis(b, basis)))
      sum = sum * getConstantIntValue(size).value_or(2) + b.indices.term(part);
    b.indices.apply(sum);
    return;
  }
  bool disjoint = b.percent(50);
  if (!disjoint)
    basis = varyBasis(b, basis);
  size_t skipped = b.random.below(parts.size());
  if (b.percent(30) && !disjoint)
    parts[b.random.below(parts.size())] =
        b.indices.materialize(b.indices.pickTerm(false));
  affine::AffineLinearizeIndexOp::create(
      b, ArrayRef(parts).drop_front(skipped),
      ArrayRef(basis).drop_front(skipped + (!skipped || b.percent(50))),
      disjoint);
}

static void emitLinearize(ProgramBuilder &b) {
  SmallVector<OpFoldResult> basis = makeBasis(b, b.random.between(1, 4));
  bool disjoint = b.percent(55);
  Values parts;
  for (OpFoldResult size : basis) {
    AffineExpr part = disjoint ? b.indices.makeSubscript(std::max<int64_t>(
                                     rangeOfSize(b, size).lo, 1))
                               : b.indices.pickTerm(/*affine=*/false);
    if (disjoint && b.percent(50) && rangeOfSize(b, size).lo > 1)
      part = b.indices.pickTerm(/*affine=*/false) % rangeOfSize(b, size).lo;
    parts.push_back(b.indices.materialize(part));
  }
  Value linear = affine::AffineLinearizeIndexOp::create(
      b, parts, ArrayRef(basis).drop_front(b.percent(40)), disjoint);
  if (b.percent(50))
    return;
  SmallVector<OpFoldResult> other = varyBasis(b, basis);
  bool fits = disjoint && other == basis;
  // A finer basis for the same numbers.
  if (int64_t last = getConstantIntValue(other.back()).value_or(1);
      last % 2 == 0 && b.percent(50)) {
    other.back() = b.getIndexAttr(last / 2);
    other.insert(other.end() - b.percent(50), b.getIndexAttr(2));
  }
  delinearize(b, linear, other, fits);
}

void loopfuzz::addAffineIndexStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::AffineApply)
      .in(families::affine)
      .richInFolders()
      .add(emitApply, 10);
  fuzzer.construct(Feature::MinMax).in(families::affine).add(emitMinMax, 10);
  fuzzer.construct(Feature::IndexOps)
      .in(families::affine)
      .add(emitDelinearize, 6)
      .add(emitLinearize, 6);
}
