#include "passes/AffineArithmetic.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace loopfuzz;

constexpr int64_t kMaxMagnitude = (int64_t(1) << 62) - 1;
/// Bounds the work per op, which keeps the passes linear.
constexpr unsigned kMaxExprNodes = 512;

namespace {
struct ExprMeasure {
  unsigned nodes;
  /// Bounds each constant that simplifying the expression can compute.
  WideInt magnitude;
};
} // namespace

static ExprMeasure measureExpr(AffineExpr expr);

static ExprMeasure measureExpr(AffineExprKind kind, AffineExpr lhs,
                               AffineExpr rhs) {
  ExprMeasure left = measureExpr(lhs), right = measureExpr(rhs);
  WideInt magnitude = std::max(left.magnitude, right.magnitude);
  if (kind == AffineExprKind::Add)
    magnitude = left.magnitude + right.magnitude;
  if (kind == AffineExprKind::Mul)
    magnitude = left.magnitude * right.magnitude;
  return {left.nodes + right.nodes + 1, magnitude};
}

static ExprMeasure measureExpr(AffineExpr expr) {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr))
    return measureExpr(expr.getKind(), binary.getLHS(), binary.getRHS());
  return {1, std::abs(getConstantValue(expr).value_or(1))};
}

bool loopfuzz::isCompactExpr(AffineExpr expr) {
  ExprMeasure measure = measureExpr(expr);
  return measure.nodes <= kMaxExprNodes / 8 && measure.magnitude <= UINT32_MAX;
}

bool loopfuzz::hasSafeDivisors(AffineMap map) {
  bool isSafe = true;
  map.walkExprs([&](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (binary && expr.getKind() != AffineExprKind::Add &&
        expr.getKind() != AffineExprKind::Mul)
      isSafe &= getConstantValue(binary.getRHS()).value_or(0) > 0;
  });
  return isSafe;
}

std::optional<int64_t> loopfuzz::getConstantValue(AffineExpr expr) {
  if (auto constant = dyn_cast_if_present<AffineConstantExpr>(expr))
    return constant.getValue();
  return std::nullopt;
}

AffineExpr loopfuzz::makeConstantExpr(int64_t value, MLIRContext *context) {
  if (value < -kMaxMagnitude || value > kMaxMagnitude)
    return {};
  return getAffineConstantExpr(value, context);
}

void FlatSum::add(AffineExpr expr, int64_t factor) {
  if (std::optional<int64_t> value = getConstantValue(expr)) {
    constant += *value * factor;
    return;
  }
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr)) {
    if (expr.getKind() == AffineExprKind::Add) {
      add(binary.getLHS(), factor);
      return add(binary.getRHS(), factor);
    }
    std::optional<int64_t> scale = getConstantValue(binary.getRHS());
    if (expr.getKind() == AffineExprKind::Mul && scale)
      return add(binary.getLHS(), factor * *scale);
  }
  auto *term =
      llvm::find_if(terms, [&](auto &term) { return term.first == expr; });
  if (term == terms.end())
    term = &terms.emplace_back(expr, 0);
  term->second += factor;
  if (term->second == 0)
    terms.erase(term);
}

AffineExpr loopfuzz::combineExprs(AffineExprKind kind, AffineExpr lhs,
                                  AffineExpr rhs) {
  if (!lhs || !rhs)
    return {};
  ExprMeasure measure = measureExpr(kind, lhs, rhs);
  if (measure.nodes > kMaxExprNodes || measure.magnitude > kMaxMagnitude)
    return {};
  if (kind == AffineExprKind::Mul &&
      (getConstantValue(lhs) || !rhs.isSymbolicOrConstant()))
    std::swap(lhs, rhs);

  FlatSum sum;
  std::optional<int64_t> constant = getConstantValue(rhs);
  if (kind == AffineExprKind::Add) {
    sum.add(lhs, 1);
    sum.add(rhs, 1);
  } else if (kind == AffineExprKind::Mul && constant) {
    sum.add(lhs, *constant);
  } else if (rhs.isSymbolicOrConstant() && constant.value_or(1) > 0) {
    sum.add(getAffineBinaryOpExpr(kind, lhs, rhs), 1);
  } else {
    return {};
  }

  AffineExpr result = getAffineConstantExpr(0, lhs.getContext());
  for (bool symbolic : {false, true})
    for (auto [term, factor] : sum.terms)
      if (term.isSymbolicOrConstant() == symbolic)
        result = result + term * factor;
  return result + sum.constant;
}

AffineExpr loopfuzz::scaleExpr(AffineExpr expr, int64_t factor) {
  return expr ? combineExprs(AffineExprKind::Mul, expr,
                             makeConstantExpr(factor, expr.getContext()))
              : expr;
}

AffineExpr loopfuzz::subtractExprs(AffineExpr lhs, AffineExpr rhs) {
  return combineExprs(AffineExprKind::Add, lhs, scaleExpr(rhs, -1));
}

unsigned loopfuzz::getOperandPosition(AffineExpr leaf, unsigned numDims) {
  if (auto dim = dyn_cast<AffineDimExpr>(leaf))
    return dim.getPosition();
  return numDims + cast<AffineSymbolExpr>(leaf).getPosition();
}
