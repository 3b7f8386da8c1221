#include "culprits/AffineIdentity.h"

#include "interpreter/Map.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using Number = std::optional<int64_t>;

static constexpr unsigned numPoints = 48;

/// Nothing on an overflow, or if a divisor is not positive.
static Number combine(AffineExprKind kind, Number lhs, Number rhs) {
  using namespace loopfuzz::interpreter;
  if (!lhs || !rhs)
    return std::nullopt;
  if (kind == AffineExprKind::Add)
    return llvm::checkedAdd(*lhs, *rhs);
  if (kind == AffineExprKind::Mul)
    return llvm::checkedMul(*lhs, *rhs);
  if (*rhs <= 0)
    return std::nullopt;
  if (kind == AffineExprKind::Mod)
    return positiveMod(*lhs, *rhs);
  return kind == AffineExprKind::FloorDiv ? floorDiv(*lhs, *rhs)
                                          : ceilDiv(*lhs, *rhs);
}

static int64_t pickValue(unsigned point, unsigned variable) {
  uint8_t key[] = {uint8_t(point), uint8_t(variable)};
  // Half of the points are positive throughout, since any variable may be a
  // divisor.
  return int64_t(llvm::xxh3_64bits(key) % 13) + (point % 2 ? 1 : -6);
}

static Number evaluate(AffineExpr expr, unsigned point) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return pickValue(point, 2 * dim.getPosition());
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return pickValue(point, 2 * symbol.getPosition() + 1);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  return combine(binary.getKind(), evaluate(binary.getLHS(), point),
                 evaluate(binary.getRHS(), point));
}

static bool differsFrom(function_ref<Number(unsigned)> getRight,
                        AffineExpr simplified) {
  for (unsigned point = 0; point < numPoints; ++point)
    if (Number right = getRight(point), given = evaluate(simplified, point);
        right && given && right != given)
      return true;
  return false;
}

bool loopfuzz::differs(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs,
                       AffineExpr simplified) {
  return differsFrom(
      [&](unsigned point) {
        return combine(kind, evaluate(lhs, point), evaluate(rhs, point));
      },
      simplified);
}

bool loopfuzz::differs(AffineExpr original, AffineExpr simplified) {
  return original != simplified &&
         differsFrom([&](unsigned point) { return evaluate(original, point); },
                     simplified);
}
