#include "harness/oracles/Disguise.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

/// Computes `lhs kind constant`, or `lhs + rhs`.
using Step = Value (*)(ImplicitLocOpBuilder &, AffineExprKind kind, Value lhs,
                       Value rhs);

static Value computeSteps(const Subscript &subscript, AffineExpr expression,
                          Step step) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    return arith::ConstantIndexOp::create(subscript.builder,
                                          constant.getValue());
  if (auto dimension = dyn_cast<AffineDimExpr>(expression))
    return subscript.dimensions[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expression))
    return subscript.symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expression);
  Value lhs = computeSteps(subscript, binary.getLHS(), step);
  Value rhs = computeSteps(subscript, binary.getRHS(), step);
  return step(subscript.builder, binary.getKind(), lhs, rhs);
}

static Value stepInArith(ImplicitLocOpBuilder &builder, AffineExprKind kind,
                         Value lhs, Value rhs) {
  if (kind == AffineExprKind::Add)
    return arith::AddIOp::create(builder, lhs, rhs);
  if (kind == AffineExprKind::Mul)
    return arith::MulIOp::create(builder, lhs, rhs);
  if (kind == AffineExprKind::CeilDiv)
    return arith::CeilDivSIOp::create(builder, lhs, rhs);
  Value quotient = arith::FloorDivSIOp::create(builder, lhs, rhs);
  if (kind == AffineExprKind::FloorDiv)
    return quotient;
  return arith::SubIOp::create(builder, lhs,
                               arith::MulIOp::create(builder, quotient, rhs));
}

static Value stepInShifts(ImplicitLocOpBuilder &builder, AffineExprKind kind,
                          Value lhs, Value rhs) {
  int64_t factor = getConstantIntValue(rhs).value_or(0);
  if (kind != AffineExprKind::Mul || factor <= 0 ||
      !llvm::isPowerOf2_64(factor))
    return stepInArith(builder, kind, lhs, rhs);
  return arith::ShLIOp::create(
      builder, lhs,
      arith::ConstantIndexOp::create(builder, llvm::Log2_64(factor)));
}

static Value stepInIndex(ImplicitLocOpBuilder &builder, AffineExprKind kind,
                         Value lhs, Value rhs) {
  if (kind == AffineExprKind::Add)
    return index::AddOp::create(builder, lhs, rhs);
  if (kind == AffineExprKind::Mul)
    return index::MulOp::create(builder, lhs, rhs);
  return stepInArith(builder, kind, lhs, rhs);
}

static Value stepInApplies(ImplicitLocOpBuilder &builder, AffineExprKind kind,
                           Value lhs, Value rhs) {
  AffineExpr d0 = builder.getAffineDimExpr(0), d1 = builder.getAffineDimExpr(1);
  if (std::optional<int64_t> constant = getConstantIntValue(rhs))
    d1 = builder.getAffineConstantExpr(*constant);
  return affine::AffineApplyOp::create(
      builder, AffineMap::get(2, 0, getAffineBinaryOpExpr(kind, d0, d1)),
      ValueRange{lhs, rhs});
}

template <Step step>
static Value computeBy(const Subscript &subscript) {
  return computeSteps(subscript, subscript.expression, step);
}

static Value computeAsLowered(const Subscript &subscript) {
  return affine::expandAffineExpr(subscript.builder, subscript.builder.getLoc(),
                                  subscript.expression, subscript.dimensions,
                                  subscript.symbols);
}

static Value splitAndJoin(const Subscript &subscript) {
  SmallVector<int64_t> basis{3, 4};
  auto digits = affine::AffineDelinearizeIndexOp::create(
      subscript.builder, computeBy<stepInApplies>(subscript), basis,
      /*hasOuterBound=*/false);
  return affine::AffineLinearizeIndexOp::create(subscript.builder,
                                                digits.getResults(), basis);
}

static Value boundByExtent(const Subscript &subscript) {
  Value extent = memref::DimOp::create(subscript.builder, subscript.memref,
                                       subscript.position);
  return affine::AffineDelinearizeIndexOp::create(
             subscript.builder, computeBy<stepInArith>(subscript),
             ValueRange{extent})
      .getResult(0);
}

ArrayRef<Disguise> loopfuzz::getDisguises() {
  static const Disguise disguises[] = {
      {"arith ops", computeBy<stepInArith>},
      {"shifts", computeBy<stepInShifts>},
      {"index ops", computeBy<stepInIndex>},
      {"apply chains", computeBy<stepInApplies>},
      {"lowered affine", computeAsLowered},
      {"delinearize and linearize", splitAndJoin},
      {"delinearize by the extent", boundByExtent}};
  return disguises;
}

/// Whether the expression is affine in the strict sense, and its constants are
/// too small for any form of it to overflow where another does not.
static bool isPlain(AffineExpr expression) {
  bool plain = expression.isPureAffine();
  expression.walk([&](AffineExpr part) {
    if (auto constant = dyn_cast<AffineConstantExpr>(part))
      plain &= llvm::isInt<16>(constant.getValue());
    else if (auto binary = dyn_cast<AffineBinaryOpExpr>(part);
             binary && binary.getKind() > AffineExprKind::Mul)
      plain = plain && cast<AffineConstantExpr>(binary.getRHS()).getValue() > 0;
  });
  return plain;
}

bool loopfuzz::disguiseAccesses(ModuleOp module, const Disguise &disguise) {
  bool found = false;
  auto computeIndices =
      [&](auto access,
          ImplicitLocOpBuilder &builder) -> std::optional<SmallVector<Value>> {
    AffineMap map = access.getAffineMap();
    if (!llvm::all_of(map.getResults(), isPlain))
      return std::nullopt;
    found = true;
    ValueRange operands = access.getMapOperands();
    SmallVector<Value> indices;
    for (AffineExpr expression : map.getResults())
      indices.push_back(disguise.compute(
          {builder, expression, operands.take_front(map.getNumDims()),
           operands.drop_front(map.getNumDims()), access.getMemRef(),
           static_cast<unsigned>(indices.size())}));
    return indices;
  };

  for (auto function : module.getOps<func::FuncOp>())
    function.walk([&](Operation *op) {
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      if (auto load = dyn_cast<affine::AffineLoadOp>(op)) {
        if (auto indices = computeIndices(load, builder)) {
          op->replaceAllUsesWith(
              memref::LoadOp::create(builder, load.getMemRef(), *indices));
          op->erase();
        }
      } else if (auto store = dyn_cast<affine::AffineStoreOp>(op)) {
        if (auto indices = computeIndices(store, builder)) {
          memref::StoreOp::create(builder, store.getValue(), store.getMemRef(),
                                  *indices);
          op->erase();
        }
      }
    });
  return found;
}
