// Statements that put a simplifier's rules and a range analysis to the test.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;
using namespace loopfuzz;

/// Each op that holds a map simplifies it in a way of its own.
static void useIndex(ProgramBuilder &b, AffineExpr expr) {
  Interval range = b.rangeOf(expr);
  if (b.percent(45) || !range.isKnown() || !b.isAffine(expr)) {
    b.apply(expr);
    return;
  }
  AffineExpr middle = b.number(b.random.between(range.lo, range.hi));
  auto update = [&](ValueRange) { emitUpdate(b); };
  switch (b.random.below(4)) {
  case 0:
    b.extreme({expr, middle}, /*isMin=*/b.percent(50));
    return;
  case 1:
    if (range.getCount() * b.countIterations() <= b.getIterationBudget() * 2) {
      b.buildNest(LoopKind::Affine,
                  b.percent(50) ? Span{{middle}, {expr}}
                                : Span{{expr}, {middle}},
                  update);
      return;
    }
    break;
  case 2: {
    // Most analyses of sets stop at a symbolic divisor.
    if (!expr.isPureAffine() && b.percent(80))
      break;
    auto [map, operands] = b.bind(expr - middle);
    auto branch = affine::AffineIfOp::create(
        b,
        IntegerSet::get(map.getNumDims(), map.getNumSymbols(), map.getResults(),
                        b.percent(40)),
        operands, /*withElseRegion=*/false);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(branch.getThenBlock());
    return update({});
  }
  default:
    break;
  }
  int64_t size = std::min<int64_t>(range.getCount(), 64);
  if (Value table = b.addBuffer(MemRefType::get(size, b.elementType)))
    b.load({table, {size < range.getCount() ? expr % size : expr - range.lo}});
}

/// The left side of an identity of division, or a near miss of one. MLIR
/// simplifies an expression as it is built, so its parts go into ops of their
/// own, and only the pass puts them together.
void loopfuzz::emitIdentity(ProgramBuilder &b) {
  // Further rules draw on a loop's bounds and step.
  if (b.getEnclosingOps().empty() && b.percent(45)) {
    b.buildNest(LoopKind::Affine, b.makeSpans(b.random.between(1, 2), true),
                [&](ValueRange) { emitIdentity(b); });
    return;
  }
  auto part = [&](AffineExpr expr) {
    return b.percent(65) ? b.term(b.apply(expr)) : expr;
  };
  // The identities hold for negative values too, if they hold at all.
  auto pickOperand = [&] {
    return b.makeExpr(b.random.below(2), /*affine=*/true) -
           b.random.oneOf({0, 0, 3, 7});
  };
  llvm::SaveAndRestore profile(b.profile);
  b.profile.set(Feature::SemiAffine, b.percent(45));
  AffineExpr x = pickOperand(), y = pickOperand(), d = b.pickDivisor();
  auto nearD = [&] {
    return b.percent(55) ? d
                         : b.random.oneOf({d * 2, d * 3, d + 1, b.pickDivisor(),
                                           d * b.pickDivisor()});
  };
  auto divide = [&](AffineExpr lhs, AffineExpr rhs) {
    return b.random.oneOf(
        {lhs.floorDiv(rhs), lhs.floorDiv(rhs), lhs % rhs, lhs.ceilDiv(rhs)});
  };
  auto nudge = [&](AffineExpr expr) {
    return b.percent(70)   ? expr
           : b.percent(50) ? expr + b.random.oneOf({-2, -1, 1, 2})
                           : expr * b.random.oneOf({-1, -1, 2, -2});
  };

  AffineExpr result;
  switch (b.random.below(5)) {
  case 0:
  case 1: {
    AffineExpr quotient = part(b.percent(85) ? x.floorDiv(d) : x.ceilDiv(d));
    AffineExpr multiple = part(quotient * nearD());
    // Minus one is the number that the rules look for.
    multiple = b.percent(60) ? nudge(-multiple)
                             : b.random.oneOf({multiple, multiple - 1});
    result = b.random.oneOf({x, x, y + x, x % d});
    result = nudge(result) + part(multiple);
    break;
  }
  case 2: {
    AffineExpr multiple = part(nudge(x * nearD()));
    AffineExpr rest = b.random.oneOf({y, y * d, y % d, b.number(0), d - 1});
    result = divide(part(multiple + rest), nearD());
    break;
  }
  case 3:
    result = part(nudge(divide(x, nearD())));
    result = divide(result, nearD());
    break;
  default:
    result = part(divide(x, d));
    result = result * b.random.oneOf({1, 2, -1}) + part(nudge(divide(x, d)));
    if (b.percent(50))
      result = divide(part(result), nearD());
  }
  useIndex(b, result);
}

namespace {
/// A value, and the ends of its range.
struct Ranged {
  Value value;
  int64_t lo, hi;
};
} // namespace

/// A value that can be any of a few numbers from `lo` on.
static Ranged makeRanged(ProgramBuilder &b, Type type, int64_t lo) {
  int64_t hi = lo + b.random.oneOf({0, 1, 2, 3, 3, 5});
  Value low = b.constant(type, lo);
  if (lo == hi)
    return {low, lo, hi};
  if (b.percent(30)) {
    Value test = b.condition();
    return {arith::SelectOp::create(b, test, low, b.constant(type, hi)), lo,
            hi};
  }
  Value value = b.convert(b.materialize(b.pickTerm(/*affine=*/false)), type);
  Interval range = b.ranges.of(value);
  int64_t start = range.isKnown() ? range.lo : 0;
  value = b.binary("addi", value, b.constant(type, uint64_t(lo) - start));
  if (range.isKnown() && !b.getLoopIndices().empty() && b.percent(60))
    return {value, lo, lo + range.getCount() - 1};
  value = b.binary("maxsi", value, low);
  return {b.binary("minsi", value, b.constant(type, hi)), lo, hi};
}

/// What MLIR's folder makes of `op` at one corner of its operands' ranges. It
/// only chooses a number to compare with, so a wrong one does no harm.
static int64_t foldAtCorner(ProgramBuilder &b, Operation *op,
                            ArrayRef<Ranged> operands) {
  SmallVector<Attribute> corner;
  for (const Ranged &operand : operands)
    corner.push_back(b.getNumberAttr(operand.value.getType(),
                                     b.random.oneOf({operand.lo, operand.hi})));
  // Folders may change the op in place.
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> results;
  (void)copy->fold(corner, results);
  auto number = results.empty() ? IntegerAttr()
                                : dyn_cast_if_present<IntegerAttr>(
                                      dyn_cast<Attribute>(results.back()));
  return number ? number.getValue().getSExtValue() : b.pickNumber();
}

/// The same op in the arith and in the index dialect.
static constexpr std::pair<StringLiteral, StringLiteral> integerOps[] = {
    {"addi", "add"},
    {"subi", "sub"},
    {"muli", "mul"},
    {"andi", "and"},
    {"ori", "or"},
    {"xori", "xor"},
    {"minsi", "mins"},
    {"maxsi", "maxs"},
    {"minui", "minu"},
    {"maxui", "maxu"},
    {"shli", "shl"},
    {"shrsi", "shrs"},
    {"shrui", "shru"},
    {"divsi", "divs"},
    {"divui", "divu"},
    {"remsi", "rems"},
    {"remui", "remu"},
    {"ceildivsi", "ceildivs"},
    {"ceildivui", "ceildivu"},
    {"floordivsi", "floordivs"}};

static bool isDivision(StringRef name) {
  return name.contains("div") || name.contains("rem");
}

/// One op on operands whose ranges lie below zero, across it, or at the end of
/// their type, and tests of its result near its extremes.
void loopfuzz::emitRangeArithmetic(ProgramBuilder &b) {
  unsigned width = b.random.oneOf({8, 8, 16, 32, 64, 64, 64});
  Type type = width == 64 && b.percent(70) ? Type(b.getIndexType())
                                           : b.getIntegerType(width);
  auto pickStart = [&]() -> int64_t {
    int64_t least = llvm::minIntN(std::min(width, 32U));
    return b.percent(85) ? b.random.between(-9, 6)
                         : b.random.oneOf({least, least + 1, -least - 6});
  };
  auto [arithName, indexName] = b.random.pick(ArrayRef(integerOps));
  SmallVector<Ranged> operands = {makeRanged(b, type, pickStart())};
  Value result;
  if (b.percent(12)) {
    Type other = b.getIntegerType(width == 8 ? 32 : b.random.oneOf({1, 8}));
    result = b.convert(operands[0].value, other);
  } else {
    int64_t start = pickStart();
    if (arithName.starts_with("sh"))
      start = b.random.between(0, 2);
    else if (isDivision(arithName))
      start = b.percent(55) ? b.random.between(1, 4) : b.random.between(-9, -6);
    operands.push_back(makeRanged(b, type, start));
    std::string name = type.isIndex() && b.percent(35)
                           ? ("index." + indexName).str()
                           : ("arith." + arithName).str();
    result = b.create(b.getLoc(), b.getStringAttr(name),
                      {operands[0].value, operands[1].value}, type)
                 ->getResult(0);
  }
  do {
    uint64_t end = foldAtCorner(b, result.getDefiningOp(), operands);
    Value limit = b.constant(result.getType(), end + b.random.between(-1, 1));
    arith::CmpIOp::create(b, arith::CmpIPredicate(b.random.below(10)), result,
                          limit);
  } while (b.percent(55));
}

/// The index dialect has folders of its own, which must hold in any width.
void loopfuzz::emitIndexArithmetic(ProgramBuilder &b) {
  Value value = b.percent(30) ? index::ConstantOp::create(b, b.pickNumber())
                              : b.materialize(b.pickTerm(/*affine=*/false));
  StringRef name;
  do {
    // One op twice over lets its constants be combined.
    if (name.empty() || b.percent(65))
      name = b.random.pick(ArrayRef(integerOps)).second;
    int64_t number = name.starts_with("sh") ? b.random.below(8)
                     : isDivision(name)     ? b.random.oneOf({1, 2, 3, -2, -3})
                                            : b.pickNumber();
    Values operands = {value, index::ConstantOp::create(b, number)};
    if (!name.starts_with("sh") && !isDivision(name) && b.percent(40))
      operands = {b.percent(50) ? operands[1] : b.scalar(b.getIndexType()),
                  value};
    value = b.create(b.getLoc(), b.getStringAttr("index." + name), operands,
                     value.getType())
                ->getResult(0);
  } while (b.percent(45));
  if (b.percent(55))
    index::CmpOp::create(b, index::IndexCmpPredicate(b.random.below(10)), value,
                         b.index(b.percent(50) ? 0 : b.pickNumber()));
  else if (b.percent(30))
    index::CastSOp::create(b, b.getIntegerType(b.random.oneOf({8, 32, 64})),
                           value);
}
