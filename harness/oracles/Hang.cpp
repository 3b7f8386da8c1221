// A pass hangs if it takes far more time or memory than the size of its input
// and its options explain.

#include "harness/oracles/Oracle.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace loopfuzz;

/// Limits stop growing here. A case that explains more than this much time is
/// too large to tell a hang from honest work.
static constexpr double maxSlowdown = 24;
/// The work that explains one more `patience` of time.
static constexpr double workPerPatience = 500;

/// The product of the numbers among the options, which are factors, repeat
/// counts and vector sizes as far as anyone can tell.
static double getGrowthFactor(const PassCall &call) {
  double factor = 1;
  for (StringRef option : call.options)
    for (StringRef value : llvm::split(option.split('=').second, ','))
      if (double number; !value.getAsDouble(number))
        factor *= std::max(1.0, number);
  return factor;
}

/// The ops that `call` has to read or write.
static double estimateWork(Operation *op, const PassCall &call) {
  double work = 1;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      work += estimateWork(&inner, call);

  auto loop = dyn_cast<affine::AffineForOp>(op);
  if (!loop || !StringRef(call.name).contains("unroll"))
    return work;
  double copies = std::max(4.0, getGrowthFactor(call));
  if (call.getOption("unroll-factor") != "-1")
    return work * copies;
  // A full unroll makes as many copies as the constants in the bounds say.
  for (AffineMap bound : {loop.getLowerBoundMap(), loop.getUpperBoundMap()})
    for (AffineExpr result : bound.getResults())
      result.walk([&](AffineExpr part) {
        if (auto constant = dyn_cast<AffineConstantExpr>(part))
          copies += std::abs(static_cast<double>(constant.getValue()));
      });
  for (Value operand : loop.getControlOperands())
    if (std::optional<int64_t> constant = getConstantIntValue(operand))
      copies += std::abs(static_cast<double>(*constant));
  return work * copies;
}

double loopfuzz::getTimeLimit(ModuleOp input, const PassCall &call,
                              double patience) {
  return patience *
         std::min(1 + estimateWork(input, call) / workPerPatience, maxSlowdown);
}

Verdict loopfuzz::describeHang(double limit, double patience, bool outOfMemory,
                               const Stack &stack) {
  std::string what =
      outOfMemory
          ? "took more than 2 GiB of memory"
          : llvm::formatv("was still running after {0:f1} s", limit).str();
  if (limit >= patience * maxSlowdown)
    return {Kind::Unchecked, "",
            "The pass " + what + ", which a case of this size may explain."};
  return {Kind::Hang, "does not end",
          "The pass " + what + ", in:\n" + printStack(stack)};
}
