// Index expressions with known ranges, and the ops that compute them.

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

AffineExpr ProgramBuilder::term(Value value) {
  if (auto *found = llvm::find(terms, value); found != terms.end())
    return termExprs[found - terms.begin()];
  if (!value.getType().isIndex())
    return term(convert(value, getIndexType()));
  termExprs.push_back(isValidSymbol(value) ? getAffineSymbolExpr(terms.size())
                                           : getAffineDimExpr(terms.size()));
  terms.push_back(value);
  return termExprs.back();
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

BoundMap ProgramBuilder::bind(ArrayRef<AffineExpr> exprs) {
  Values dims, symbols;
  SmallVector<AffineExpr, 32> renamed(terms.size());
  for (AffineExpr expr : exprs)
    expr.walk([&](AffineExpr part) {
      std::optional<unsigned> position = getPosition(part);
      if (!position || renamed[*position])
        return;
      bool isDim = isa<AffineDimExpr>(part);
      renamed[*position] = isDim ? getAffineDimExpr(dims.size())
                                 : getAffineSymbolExpr(symbols.size());
      (isDim ? dims : symbols).push_back(terms[*position]);
    });
  Exprs results;
  for (AffineExpr expr : exprs)
    results.push_back(expr.replaceDimsAndSymbols(renamed, renamed));
  auto map = AffineMap::get(dims.size(), symbols.size(), results, getContext());
  if (!symbols.empty() && sometimes(Feature::SymbolsAsDims, 60) &&
      llvm::all_of(results,
                   [](AffineExpr expr) { return expr.isPureAffine(); }))
    map = withDims(map, dims.size() + random.between(1, symbols.size()));
  dims.append(symbols);
  return {map, dims};
}

Exprs ProgramBuilder::unbind(AffineMap map, ValueRange operands) {
  Exprs all, results;
  for (Value operand : operands)
    all.push_back(term(operand));
  for (AffineExpr expr : map.getResults())
    results.push_back(expr.replaceDimsAndSymbols(
        all, ArrayRef(all).drop_front(map.getNumDims())));
  return results;
}

bool ProgramBuilder::isAffine(ArrayRef<AffineExpr> exprs) {
  bool valid = true;
  for (AffineExpr expr : exprs)
    expr.walk([&](AffineExpr part) {
      if (auto dim = dyn_cast<AffineDimExpr>(part))
        valid = valid && isValidDim(terms[dim.getPosition()]);
    });
  return valid;
}

Value ProgramBuilder::apply(AffineExpr expr) {
  auto [map, operands] = bind(expr);
  // Unlike an access, this op also takes as a symbol what is not a valid dim.
  unsigned dims = map.getNumDims();
  if (dims > 0 && !isValidDim(operands[dims - 1]) && percent(40))
    map = withDims(map, dims - 1);
  return affine::AffineApplyOp::create(*this, map, operands);
}

Value ProgramBuilder::materializeWithIndexOps(AffineBinaryOpExpr expr) {
  AffineExpr lhs = expr.getLHS(), rhs = expr.getRHS();
  auto basis = [&](AffineExpr size) -> OpFoldResult {
    if (auto constant = dyn_cast<AffineConstantExpr>(size))
      return getIndexAttr(constant.getValue());
    return materialize(size);
  };
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::FloorDiv || kind == AffineExprKind::Mod)
    return affine::AffineDelinearizeIndexOp::create(*this, materialize(lhs),
                                                    ArrayRef(basis(rhs)),
                                                    /*hasOuterBound=*/false)
        .getResult(kind == AffineExprKind::Mod);
  auto scaled = dyn_cast<AffineBinaryOpExpr>(lhs);
  if (kind != AffineExprKind::Add || lhs.getKind() != AffineExprKind::Mul ||
      rangeOf(scaled.getRHS()).lo < 1)
    return {};
  bool disjoint = rangeOf(rhs).isWithin({0, rangeOf(scaled.getRHS()).lo - 1}) &&
                  rangeOf(lhs).lo >= 0 && percent(50);
  return affine::AffineLinearizeIndexOp::create(
      *this, materialize({scaled.getLHS(), rhs}),
      ArrayRef(basis(scaled.getRHS())), disjoint);
}

Value ProgramBuilder::materializeWithArith(AffineBinaryOpExpr expr) {
  Value lhs = materialize(expr.getLHS());
  auto negated = dyn_cast<AffineBinaryOpExpr>(expr.getRHS());
  if (expr.getKind() == AffineExprKind::Add && negated &&
      negated.getKind() == AffineExprKind::Mul && negated.getRHS() == -1)
    return binary("subi", lhs, materialize(negated.getLHS()));
  Value rhs = materialize(expr.getRHS());
  bool isNatural = rangeOf(expr.getLHS()).lo >= 0;
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return percent(80) ? binary("addi", lhs, rhs) : binary("addi", rhs, lhs);
  case AffineExprKind::Mul:
    if (expr.getRHS() == 2 && percent(20))
      return binary("shli", lhs, index(1));
    return percent(80) ? binary("muli", lhs, rhs) : binary("muli", rhs, lhs);
  case AffineExprKind::CeilDiv:
    return binary(isNatural && percent(30) ? "ceildivui" : "ceildivsi", lhs,
                  rhs);
  case AffineExprKind::FloorDiv:
    return binary(isNatural ? random.oneOf({"divsi", "divui", "floordivsi"})
                            : "floordivsi",
                  lhs, rhs);
  default:
    if (isNatural)
      return binary(percent(50) ? "remsi" : "remui", lhs, rhs);
    return apply(term(lhs) % expr.getRHS());
  }
}

Value ProgramBuilder::materialize(AffineExpr expr) {
  if (std::optional<unsigned> position = getPosition(expr))
    return terms[*position];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return index(constant.getValue());
  auto parts = cast<AffineBinaryOpExpr>(expr);
  Value result;
  if (percent(has(Feature::IndexOps) || hidesAffine ? 35 : 0))
    result = materializeWithIndexOps(parts);
  if (!result && sometimes(Feature::ApplyChains, 70)) {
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
    result = percent(prefersAffine() && !hidesAffine ? 75 : 20)
                 ? apply(expr)
                 : materializeWithArith(parts);
  ranges.assume(result, rangeOf(expr));
  return result;
}

Values ProgramBuilder::materialize(ArrayRef<AffineExpr> exprs) {
  Values values;
  for (AffineExpr expr : exprs)
    values.push_back(materialize(expr));
  return values;
}

Value ProgramBuilder::extreme(ArrayRef<AffineExpr> exprs, bool isMin) {
  if (exprs.size() == 1)
    return materialize(exprs.front());
  if (percent(prefersAffine() ? 15 : 50))
    return binary(isMin ? "minsi" : "maxsi", materialize(exprs.front()),
                  extreme(exprs.drop_front(), isMin));
  auto [map, operands] = bind(exprs);
  if (isMin)
    return affine::AffineMinOp::create(*this, map, operands);
  return affine::AffineMaxOp::create(*this, map, operands);
}

Value ProgramBuilder::dynamicIndex(Interval range) {
  auto isSource = [&](Value value) {
    return value.getType().isIndex() &&
           !value.getDefiningOp<arith::ConstantOp>() &&
           ranges.of(value).getCount() > 1 && isValidSymbol(value);
  };
  Value source = pickValue([&](Value value) {
    return isSource(value) && ranges.of(value).isWithin(range);
  });
  if (source && percent(75))
    return source;
  Values arguments = findValues([&](Value value) {
    return isa<BlockArgument>(value) && isSource(value);
  });
  source = arguments.size() < 2 && (arguments.empty() || percent(35))
               ? addArgument(getIndexType())
               : Value();
  if (!source && arguments.empty())
    return index(random.between(range.lo, range.hi));
  if (!source)
    source = random.pick(arguments);
  if (mustLead() || (ranges.of(source).isWithin(range) && percent(80)))
    return source;
  if (percent(35) && range.getCount() > 1)
    return apply(term(source) % range.getCount() + range.lo);
  if (ranges.of(source).lo < range.lo || percent(50))
    source = extreme({term(source), number(range.lo)}, /*isMin=*/false);
  if (ranges.of(source).hi > range.hi || percent(30))
    source = extreme({term(source), number(range.hi)}, /*isMin=*/true);
  return source;
}

Value ProgramBuilder::disguise(int64_t value) {
  return percent(60) ? index(value) : dynamicIndex({value, value});
}

OpFoldResult ProgramBuilder::indexOrAttr(int64_t value, unsigned chance) {
  if (percent(chance))
    return disguise(value);
  return getIndexAttr(value);
}

AffineExpr ProgramBuilder::pickTerm(bool affine) {
  auto isUsable = [&](Value value) {
    return affine ? isValidDim(value) : isScalar(value.getType());
  };
  Values indices = getLoopIndices();
  llvm::erase_if(indices, [&](Value value) { return !isUsable(value); });
  if (!indices.empty() && percent(70))
    return term(random.pick(indices));
  Value old = pickValue([&](Value value) {
    return value.getType().isIndex() &&
           !value.getDefiningOp<arith::ConstantOp>() &&
           ranges.of(value).isKnown() && isUsable(value);
  });
  if (old && percent(70))
    return term(old);
  if (percent(10) && !mustLead())
    return term(index(random.between(has(Feature::Negatives) ? -4 : 0, 5)));
  return term(dynamicIndex(indexArgumentRange));
}

AffineExpr ProgramBuilder::pickDivisor() {
  if (sometimes(Feature::SemiAffine, 60) && !mustLead())
    if (AffineExpr size = term(dynamicIndex({1, 4}));
        size.isSymbolicOrConstant())
      return size;
  return number(random.oneOf({2, 2, 2, 3, 3, 4, 4, 6, 8}));
}

AffineExpr ProgramBuilder::makeExpr(unsigned depth, bool affine) {
  if (depth == 0)
    return pickTerm(affine);
  AffineExpr lhs = makeExpr(depth - 1, affine);
  int64_t sign = percent(has(Feature::Negatives) ? 50 : 15) ? -1 : 1;
  unsigned divide = has(Feature::Division) || has(Feature::SemiAffine) ? 3 : 0;
  switch (random.weighted({4, 4, 3, divide, divide, divide / 2, divide})) {
  case 0:
    return lhs + sign * random.between(1, 4);
  case 1:
    return lhs + makeExpr(random.below(depth), affine) * sign;
  case 2:
    return percent(25) ? lhs * -1 : lhs * pickDivisor() * sign;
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
      (percent(80) ? lhs.floorDiv(divisor) : lhs.ceilDiv(divisor)) *
      (percent(80) ? divisor : pickDivisor());
  multiple = percent(30) ? multiple + random.between(-2, 2) : multiple * sign;
  return random.oneOf({lhs, lhs, lhs % divisor, lhs * -1}) + multiple;
}

AffineExpr ProgramBuilder::fit(AffineExpr expr, int64_t extent) {
  Interval range = rangeOf(expr);
  if (!range.isKnown() || range.getCount() > extent)
    return {};
  if (range.isWithin({0, extent - 1}) && percent(55))
    return expr;
  int64_t slack = std::min<int64_t>(extent - range.getCount(), 2);
  return expr + (random.between(0, slack) - range.lo);
}

AffineExpr ProgramBuilder::makeSubscript(int64_t extent, Value loopIndex) {
  bool affine = hidesAffine || prefersAffine();
  if (sometimes(Feature::Odd, 10))
    return number(random.between(-1, extent + 1));
  if (loopIndex && percent(has(Feature::Regular) ? 96 : 75)) {
    AffineExpr simple = term(loopIndex);
    if (percent(has(Feature::Negatives) ? 15 : 2))
      simple = -simple;
    if (AffineExpr fitted = fit(simple, extent))
      return fitted;
  }
  if (percent(loopIndex ? 20 : 60) || extent < 2)
    return number(random.between(0, std::min<int64_t>(extent - 1, 3)));
  // A subscript that depends on data.
  if (Value data = affine || percent(80) ? Value() : pickValue([](Value value) {
        return value.getType().isSignlessIntOrIndex();
      }))
    return term(data) % extent;
  AffineExpr expr;
  for (unsigned depth : {random.oneOf({1, 1, 2, 3}), 1, 0}) {
    expr = makeExpr(depth, affine);
    if (AffineExpr fitted = fit(expr, extent))
      return fitted;
  }
  return has(Feature::Division) || percent(25)
             ? expr % extent
             : number(random.between(0, extent - 1));
}

std::pair<IntegerSet, Values> ProgramBuilder::makeAffineCondition() {
  Exprs constraints;
  SmallVector<bool> isEquality;
  do {
    AffineExpr expr = makeExpr(random.below(3), /*affine=*/true);
    if (percent(40))
      expr = -expr;
    // A threshold within the range, so that the test goes both ways.
    if (Interval range = rangeOf(expr); range.isKnown())
      expr = expr - random.between(range.lo, range.hi + percent(20));
    constraints.push_back(expr);
    isEquality.push_back(percent(25));
  } while (constraints.size() < 3 && percent(30));
  auto [map, operands] = bind(constraints);
  return {IntegerSet::get(map.getNumDims(), map.getNumSymbols(),
                          map.getResults(), isEquality),
          operands};
}
