#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

/// The position of a dim or symbol; nothing for another expression.
static std::optional<unsigned> getPosition(AffineExpr expr) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dim.getPosition();
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbol.getPosition();
  return std::nullopt;
}

AffineExpr Indices::term(Value value) {
  if (auto *found = llvm::find(terms, value); found != terms.end())
    return termExprs[found - terms.begin()];
  if (!value.getType().isIndex())
    return term(b.scalars.convert(value, b.getIndexType()));
  termExprs.push_back(b.scope.isValidSymbol(value)
                          ? b.getAffineSymbolExpr(terms.size())
                          : b.getAffineDimExpr(terms.size()));
  terms.push_back(value);
  return termExprs.back();
}

AffineExpr Indices::number(int64_t value) {
  return b.getAffineConstantExpr(value);
}

Interval Indices::rangeOf(AffineExpr expr) {
  return b.ranges.of(expr, terms, terms);
}

/// The same map of the same operands, of which the first `dims` are dims.
static AffineMap withDims(AffineMap map, unsigned dims) {
  Exprs inputs;
  for (unsigned input = 0; input < map.getNumInputs(); ++input)
    inputs.push_back(input < dims
                         ? getAffineDimExpr(input, map.getContext())
                         : getAffineSymbolExpr(input - dims, map.getContext()));
  return map.replaceDimsAndSymbols(
      inputs, ArrayRef(inputs).drop_front(map.getNumDims()), dims,
      inputs.size() - dims);
}

BoundMap Indices::bind(ArrayRef<AffineExpr> exprs) {
  Values dims, symbols;
  SmallVector<AffineExpr, 32> renamed(terms.size());
  for (AffineExpr expr : exprs)
    expr.walk([&](AffineExpr part) {
      std::optional<unsigned> position = getPosition(part);
      if (!position || renamed[*position])
        return;
      bool isDim = isa<AffineDimExpr>(part);
      renamed[*position] = isDim ? b.getAffineDimExpr(dims.size())
                                 : b.getAffineSymbolExpr(symbols.size());
      (isDim ? dims : symbols).push_back(terms[*position]);
    });
  Exprs results;
  for (AffineExpr expr : exprs)
    results.push_back(expr.replaceDimsAndSymbols(renamed, renamed));
  auto map =
      AffineMap::get(dims.size(), symbols.size(), results, b.getContext());
  if (!symbols.empty() && b.sometimes(Feature::SymbolsAsDims, 60) &&
      llvm::all_of(results,
                   [](AffineExpr expr) { return expr.isPureAffine(); }))
    map = withDims(map, dims.size() + b.random.between(1, symbols.size()));
  dims.append(symbols);
  return {map, dims};
}

Exprs Indices::unbind(AffineMap map, ValueRange operands) {
  Exprs all, results;
  for (Value operand : operands)
    all.push_back(term(operand));
  for (AffineExpr expr : map.getResults())
    results.push_back(expr.replaceDimsAndSymbols(
        all, ArrayRef(all).drop_front(map.getNumDims())));
  return results;
}

bool Indices::isAffine(ArrayRef<AffineExpr> exprs) {
  bool valid = true;
  for (AffineExpr expr : exprs)
    expr.walk([&](AffineExpr part) {
      if (auto dim = dyn_cast<AffineDimExpr>(part))
        valid = valid && b.scope.isValidDim(terms[dim.getPosition()]);
    });
  return valid;
}

Value Indices::apply(AffineExpr expr) {
  auto [map, operands] = bind(expr);
  // Unlike an access, this op also takes as a symbol what is not a valid dim.
  unsigned dims = map.getNumDims();
  if (dims > 0 && !b.scope.isValidDim(operands[dims - 1]) && b.percent(40))
    map = withDims(map, dims - 1);
  return affine::AffineApplyOp::create(b, map, operands);
}

Value Indices::materializeWithIndexOps(AffineBinaryOpExpr expr) {
  AffineExpr lhs = expr.getLHS(), rhs = expr.getRHS();
  auto basis = [&](AffineExpr size) -> OpFoldResult {
    if (auto constant = dyn_cast<AffineConstantExpr>(size))
      return b.getIndexAttr(constant.getValue());
    return materialize(size);
  };
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::FloorDiv || kind == AffineExprKind::Mod)
    return affine::AffineDelinearizeIndexOp::create(b, materialize(lhs),
                                                    ArrayRef(basis(rhs)),
                                                    /*hasOuterBound=*/false)
        .getResult(kind == AffineExprKind::Mod);
  auto scaled = dyn_cast<AffineBinaryOpExpr>(lhs);
  if (kind != AffineExprKind::Add || lhs.getKind() != AffineExprKind::Mul ||
      rangeOf(scaled.getRHS()).lo < 1)
    return {};
  bool disjoint = rangeOf(rhs).isWithin({0, rangeOf(scaled.getRHS()).lo - 1}) &&
                  rangeOf(lhs).lo >= 0 && b.percent(50);
  return affine::AffineLinearizeIndexOp::create(
      b, materialize({scaled.getLHS(), rhs}), ArrayRef(basis(scaled.getRHS())),
      disjoint);
}

Value Indices::materializeWithArith(AffineBinaryOpExpr expr) {
  Value lhs = materialize(expr.getLHS());
  auto negated = dyn_cast<AffineBinaryOpExpr>(expr.getRHS());
  if (expr.getKind() == AffineExprKind::Add && negated &&
      negated.getKind() == AffineExprKind::Mul && negated.getRHS() == -1)
    return b.scalars.binary("subi", lhs, materialize(negated.getLHS()));
  Value rhs = materialize(expr.getRHS());
  bool isNatural = rangeOf(expr.getLHS()).lo >= 0;
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return b.percent(80) ? b.scalars.binary("addi", lhs, rhs)
                         : b.scalars.binary("addi", rhs, lhs);
  case AffineExprKind::Mul:
    if (expr.getRHS() == 2 && b.percent(20))
      return b.scalars.binary("shli", lhs, b.scalars.index(1));
    return b.percent(80) ? b.scalars.binary("muli", lhs, rhs)
                         : b.scalars.binary("muli", rhs, lhs);
  case AffineExprKind::CeilDiv:
    return b.scalars.binary(
        isNatural && b.percent(30) ? "ceildivui" : "ceildivsi", lhs, rhs);
  case AffineExprKind::FloorDiv:
    return b.scalars.binary(
        isNatural ? b.random.oneOf({"divsi", "divui", "floordivsi"})
                  : "floordivsi",
        lhs, rhs);
  default:
    if (isNatural)
      return b.scalars.binary(b.percent(50) ? "remsi" : "remui", lhs, rhs);
    return apply(term(lhs) % expr.getRHS());
  }
}

Value Indices::materialize(AffineExpr expr) {
  if (std::optional<unsigned> position = getPosition(expr))
    return terms[*position];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return b.scalars.index(constant.getValue());
  auto parts = cast<AffineBinaryOpExpr>(expr);
  Value result;
  if (b.percent(b.has(Feature::IndexOps) || hidesAffine ? 35 : 0))
    result = materializeWithIndexOps(parts);
  if (!result && b.sometimes(Feature::ApplyChains, 70)) {
    // One step in each op leaves composing them to the pass.
    auto step = [&](AffineExpr part) {
      if (!isa<AffineBinaryOpExpr>(part))
        return part;
      AffineExpr value = term(materialize(part));
      return value.isSymbolicOrConstant() == part.isSymbolicOrConstant() ? value
                                                                         : part;
    };
    result = apply(getAffineBinaryOpExpr(expr.getKind(), step(parts.getLHS()),
                                         step(parts.getRHS())));
  }
  if (!result)
    result = b.percent(b.loops.prefersAffine() && !hidesAffine ? 75 : 20)
                 ? apply(expr)
                 : materializeWithArith(parts);
  b.ranges.assume(result, rangeOf(expr));
  return result;
}

Values Indices::materialize(ArrayRef<AffineExpr> exprs) {
  Values values;
  for (AffineExpr expr : exprs)
    values.push_back(materialize(expr));
  return values;
}

Value Indices::extreme(ArrayRef<AffineExpr> exprs, bool isMin) {
  if (exprs.size() == 1)
    return materialize(exprs.front());
  if (b.percent(b.loops.prefersAffine() ? 15 : 50))
    return b.scalars.binary(isMin ? "minsi" : "maxsi",
                            materialize(exprs.front()),
                            extreme(exprs.drop_front(), isMin));
  auto [map, operands] = bind(exprs);
  if (isMin)
    return affine::AffineMinOp::create(b, map, operands);
  return affine::AffineMaxOp::create(b, map, operands);
}

Value Indices::dynamicIndex(Interval range) {
  auto isSource = [&](Value value) {
    return value.getType().isIndex() &&
           !value.getDefiningOp<arith::ConstantOp>() &&
           b.ranges.of(value).getCount() > 1 && b.scope.isValidSymbol(value);
  };
  Value source = b.scope.pickValue([&](Value value) {
    return isSource(value) && b.ranges.of(value).isWithin(range);
  });
  if (source && b.percent(75))
    return source;
  Values arguments = b.scope.findValues([&](Value value) {
    return isa<BlockArgument>(value) && isSource(value);
  });
  source = arguments.size() < 2 && (arguments.empty() || b.percent(35))
               ? b.function.addArgument(b.getIndexType())
               : Value();
  if (!source && arguments.empty())
    return b.scalars.index(b.random.between(range.lo, range.hi));
  if (!source)
    source = b.random.pick(arguments);
  if (b.scope.mustLead() ||
      (b.ranges.of(source).isWithin(range) && b.percent(80)))
    return source;
  if (b.percent(35) && range.getCount() > 1)
    return apply(term(source) % range.getCount() + range.lo);
  if (b.ranges.of(source).lo < range.lo || b.percent(50))
    source = extreme({term(source), number(range.lo)}, /*isMin=*/false);
  if (b.ranges.of(source).hi > range.hi || b.percent(30))
    source = extreme({term(source), number(range.hi)}, /*isMin=*/true);
  return source;
}

Value Indices::disguise(int64_t value) {
  return b.percent(60) ? b.scalars.index(value) : dynamicIndex({value, value});
}

OpFoldResult Indices::indexOrAttr(int64_t value, unsigned chance) {
  if (b.percent(chance))
    return disguise(value);
  return b.getIndexAttr(value);
}

AffineExpr Indices::pickTerm(bool affine) {
  auto isUsable = [&](Value value) {
    return affine ? b.scope.isValidDim(value) : isScalar(value.getType());
  };
  Values indices = b.scope.getLoopIndices();
  llvm::erase_if(indices, [&](Value value) { return !isUsable(value); });
  if (!indices.empty() && b.percent(70))
    return term(b.random.pick(indices));
  Value old = b.scope.pickValue([&](Value value) {
    return value.getType().isIndex() &&
           !value.getDefiningOp<arith::ConstantOp>() &&
           b.ranges.of(value).isKnown() && isUsable(value);
  });
  if (old && b.percent(70))
    return term(old);
  if (b.percent(10) && !b.scope.mustLead())
    return term(b.scalars.index(
        b.random.between(b.has(Feature::Negatives) ? -4 : 0, 5)));
  return term(dynamicIndex(indexArgumentRange));
}

AffineExpr Indices::pickDivisor() {
  if (b.sometimes(Feature::SemiAffine, 60) && !b.scope.mustLead())
    if (AffineExpr size = term(dynamicIndex({1, 4}));
        size.isSymbolicOrConstant())
      return size;
  return number(b.random.oneOf({2, 2, 2, 3, 3, 4, 4, 6, 8}));
}

AffineExpr Indices::makeExpr(unsigned depth, bool affine) {
  if (depth == 0)
    return pickTerm(affine);
  AffineExpr lhs = makeExpr(depth - 1, affine);
  int64_t sign = b.percent(b.has(Feature::Negatives) ? 50 : 15) ? -1 : 1;
  unsigned divide =
      b.has(Feature::Division) || b.has(Feature::SemiAffine) ? 3 : 0;
  switch (b.random.weighted({4, 4, 3, divide, divide, divide / 2, divide})) {
  case 0:
    return lhs + sign * b.random.between(1, 4);
  case 1:
    return lhs + makeExpr(b.random.below(depth), affine) * sign;
  case 2:
    return b.percent(25) ? lhs * -1 : lhs * pickDivisor() * sign;
  case 3:
    return lhs.floorDiv(pickDivisor());
  case 4:
    return lhs % pickDivisor();
  case 5:
    return lhs.ceilDiv(pickDivisor());
  default:
    break;
  }
  // Simplifiers look for the identities between a value, its quotient and its
  // remainder; so write those, and their near misses.
  AffineExpr divisor = pickDivisor();
  AffineExpr multiple =
      (b.percent(80) ? lhs.floorDiv(divisor) : lhs.ceilDiv(divisor)) *
      (b.percent(80) ? divisor : pickDivisor());
  multiple =
      b.percent(30) ? multiple + b.random.between(-2, 2) : multiple * sign;
  return b.random.oneOf({lhs, lhs, lhs % divisor, lhs * -1}) + multiple;
}

AffineExpr Indices::fit(AffineExpr expr, int64_t extent) {
  Interval range = rangeOf(expr);
  if (!range.isKnown() || range.getCount() > extent)
    return {};
  if (range.isWithin({0, extent - 1}) && b.percent(55))
    return expr;
  int64_t slack = std::min<int64_t>(extent - range.getCount(), 2);
  return expr + (b.random.between(0, slack) - range.lo);
}

AffineExpr Indices::makeSubscript(int64_t extent, Value loopIndex) {
  bool affine = hidesAffine || b.loops.prefersAffine();
  if (b.sometimes(Feature::Odd, 10))
    return number(b.random.between(-1, extent + 1));
  if (loopIndex && b.percent(b.has(Feature::Regular) ? 96 : 75)) {
    AffineExpr simple = term(loopIndex);
    if (b.percent(b.has(Feature::Negatives) ? 15 : 2))
      simple = -simple;
    if (AffineExpr fitted = fit(simple, extent))
      return fitted;
  }
  if (b.percent(loopIndex ? 20 : 60) || extent < 2)
    return number(b.random.between(0, std::min<int64_t>(extent - 1, 3)));
  // A subscript that depends on data.
  if (Value data = affine || b.percent(80)
                       ? Value()
                       : b.scope.pickValue([](Value value) {
                           return value.getType().isSignlessIntOrIndex();
                         }))
    return term(data) % extent;
  AffineExpr expr;
  for (unsigned depth : {b.random.oneOf({1, 1, 2, 3}), 1, 0}) {
    expr = makeExpr(depth, affine);
    if (AffineExpr fitted = fit(expr, extent))
      return fitted;
  }
  return b.has(Feature::Division) || b.percent(25)
             ? expr % extent
             : number(b.random.between(0, extent - 1));
}

std::pair<IntegerSet, Values> Indices::makeAffineCondition() {
  Exprs constraints;
  SmallVector<bool> isEquality;
  do {
    AffineExpr expr = makeExpr(b.random.below(3), /*affine=*/true);
    if (b.percent(40))
      expr = -expr;
    // A threshold within the range, so that the test goes both ways.
    if (Interval range = rangeOf(expr); range.isKnown())
      expr = expr - b.random.between(range.lo, range.hi + b.percent(20));
    constraints.push_back(expr);
    isEquality.push_back(b.percent(25));
  } while (constraints.size() < 3 && b.percent(30));
  auto [map, operands] = bind(constraints);
  return {IntegerSet::get(map.getNumDims(), map.getNumSymbols(),
                          map.getResults(), isEquality),
          operands};
}
