#include "triage/signatures/Probes.h"

#include "catalog/Catalog.h"
#include "ir/Context.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

using Result = Comparison::Result;

Result loopfuzz::compareAgain(ModuleOp input, const PassCall &call,
                              ModuleOp output, Effort effort) {
  return compare(input, output, gatherAssumptions(input, call), effort).result;
}

/// Makes a run undefined unless `lower` is below `upper`.
static void requireBelow(ImplicitLocOpBuilder &builder, Value lower,
                         Value upper, bool isUnsigned = false) {
  Value isBelow = arith::CmpIOp::create(builder,
                                        isUnsigned ? arith::CmpIPredicate::ult
                                                   : arith::CmpIPredicate::slt,
                                        lower, upper);
  arith::DivUIOp::create(builder, isBelow, isBelow);
}

static void requireBelow(ImplicitLocOpBuilder &builder, AffineMap lower,
                         ValueRange lowerOperands, AffineMap upper,
                         ValueRange upperOperands) {
  Value first = affine::AffineMaxOp::create(builder, lower, lowerOperands);
  Value end = affine::AffineMinOp::create(builder, upper, upperOperands);
  requireBelow(builder, first, end);
}

static void requireIteration(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    requireBelow(builder, loop.getLowerBoundMap(), loop.getLowerBoundOperands(),
                 loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  } else if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
    for (unsigned i = 0; i < loop.getNumDims(); ++i)
      requireBelow(builder, loop.getLowerBoundMap(i),
                   loop.getLowerBoundsOperands(), loop.getUpperBoundMap(i),
                   loop.getUpperBoundsOperands());
  } else {
    auto counted = cast<LoopLikeOpInterface>(op);
    auto lowers = counted.getLoopLowerBounds(),
         uppers = counted.getLoopUpperBounds();
    if (!lowers || !uppers)
      return;
    for (auto [lower, upper] : llvm::zip(*lowers, *uppers))
      requireBelow(
          builder,
          getValueOrCreateConstantIndexOp(builder, op->getLoc(), lower),
          getValueOrCreateConstantIndexOp(builder, op->getLoc(), upper),
          op->hasAttr("unsignedCmp"));
  }
}

StringRef loopfuzz::findLoopThatMustBeEmpty(ModuleOp input,
                                            const PassCall &call,
                                            ModuleOp output, Effort effort) {
  input.getContext()->loadDialect<arith::ArithDialect>();
  llvm::SetVector<OperationName> kinds;
  input.walk<WalkOrder::PreOrder>(
      [&](LoopLikeOpInterface loop) { kinds.insert(loop->getName()); });
  for (OperationName kind : kinds) {
    Module guarded = input.clone();
    guarded->walk([&](Operation *op) {
      if (op->getName() == kind)
        requireIteration(op);
    });
    if (compareAgain(*guarded, call, output, effort) != Result::Differs)
      return kind.getStringRef();
  }
  return "";
}

static unsigned getDepth(Operation *op) {
  return op->getParentOp() ? 1 + getDepth(op->getParentOp()) : 0;
}

StringRef loopfuzz::findSpeculatedOp(ModuleOp input, const PassCall &call,
                                     ModuleOp output) {
  Operation *trap =
      compare(input, output, gatherAssumptions(input, call), Effort::Thorough)
          .undefinedOp;
  if (!trap || trap->getNumRegions() || !isPure(trap))
    return "";
  auto countDeeper = [&](ModuleOp module) {
    unsigned count = 0;
    module.walk([&](Operation *op) {
      count +=
          op->getName() == trap->getName() && getDepth(op) > getDepth(trap);
    });
    return count;
  };
  return countDeeper(output) < countDeeper(input)
             ? trap->getName().getStringRef()
             : "";
}

static void storeCountInstead(Operation *store, Value old) {
  ImplicitLocOpBuilder builder(store->getLoc(), store);
  Type type = old.getType();
  Value one = arith::ConstantOp::create(builder, builder.getOneAttr(type));
  store->setOperand(0, isa<FloatType>(type)
                           ? Value(arith::AddFOp::create(builder, old, one))
                           : Value(arith::AddIOp::create(builder, old, one)));
}

/// A copy in which each scalar store adds 1 to its element, and each function
/// returns zeros.
static Module countStores(ModuleOp module) {
  Module counting = module.clone();
  counting->walk([](Operation *op) {
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    auto isScalar = [](Value value) {
      return value.getType().isSignlessIntOrIndexOrFloat();
    };
    if (auto store = dyn_cast<affine::AffineStoreOp>(op);
        store && isScalar(store.getValue()))
      storeCountInstead(op, affine::AffineLoadOp::create(
                                builder, store.getMemRef(),
                                store.getAffineMap(), store.getMapOperands()));
    else if (auto store = dyn_cast<memref::StoreOp>(op);
             store && isScalar(store.getValue()))
      storeCountInstead(op, memref::LoadOp::create(builder, store.getMemRef(),
                                                   store.getIndices()));
    else if (isa<func::ReturnOp>(op))
      for (OpOperand &result : op->getOpOperands())
        if (isScalar(result.get()))
          result.set(arith::ConstantOp::create(
              builder, builder.getZeroAttr(result.get().getType())));
  });
  return counting;
}

bool loopfuzz::runsOtherStores(ModuleOp input, const PassCall &call,
                               ModuleOp output) {
  input.getContext()->loadDialect<arith::ArithDialect>();
  return compareAgain(*countStores(input), call, *countStores(output),
                      Effort::Thorough) == Result::Differs;
}
