// Statements that put a simplifier's rules to the test.

#include "dialects/affine/Parts.h"

#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace loopfuzz;

/// Each op that holds a map simplifies it in a way of its own.
static void useIndex(ProgramBuilder &b, AffineExpr expr) {
  Interval range = b.indices.rangeOf(expr);
  if (b.percent(45) || !range.isKnown() || !b.indices.isAffine(expr)) {
    b.indices.apply(expr);
    return;
  }
  AffineExpr middle = b.indices.number(b.random.between(range.lo, range.hi));
  auto update = [&](ValueRange) { emitUpdate(b); };
  switch (b.random.below(4)) {
  case 0:
    b.indices.extreme({expr, middle}, /*isMin=*/b.percent(50));
    return;
  case 1:
    if (range.getCount() * b.scope.countIterations() <=
        b.loops.getIterationBudget() * 2) {
      b.loops.buildNest(LoopKind::Affine,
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
    auto [map, operands] = b.indices.bind(expr - middle);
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
  if (Value table = b.buffers.add(MemRefType::get(size, b.elementType)))
    b.accesses.load(
        {table, {size < range.getCount() ? expr % size : expr - range.lo}});
}

/// The left side of an identity of division, or a near miss of one. MLIR
/// simplifies an expression as it is built, so its parts go into ops of their
/// own, and only the pass puts them together.
static void emitIdentity(ProgramBuilder &b) {
  // Further rules draw on a loop's bounds and step.
  if (b.scope.getEnclosingOps().empty() && b.percent(45)) {
    b.loops.buildNest(LoopKind::Affine,
                      b.loops.makeSpans(b.random.between(1, 2), true),
                      [&](ValueRange) { emitIdentity(b); });
    return;
  }
  auto part = [&](AffineExpr expr) {
    return b.percent(65) ? b.indices.term(b.indices.apply(expr)) : expr;
  };
  // The identities hold for negative values too, if they hold at all.
  auto pickOperand = [&] {
    return b.indices.makeExpr(b.random.below(2), /*affine=*/true) -
           b.random.oneOf({0, 0, 3, 7});
  };
  llvm::SaveAndRestore profile(b.profile);
  b.profile.set(Feature::SemiAffine, b.percent(45));
  AffineExpr x = pickOperand(), y = pickOperand(), d = b.indices.pickDivisor();
  auto nearD = [&] {
    return b.percent(55)
               ? d
               : b.random.oneOf({d * 2, d * 3, d + 1, b.indices.pickDivisor(),
                                 d * b.indices.pickDivisor()});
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
    AffineExpr rest =
        b.random.oneOf({y, y * d, y % d, b.indices.number(0), d - 1});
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

void loopfuzz::addAffineIdentityStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::AffineApply).add(emitIdentity, 10);
}
