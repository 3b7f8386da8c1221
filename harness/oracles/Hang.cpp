// A pass hangs if it takes far more time or memory than the size of its input
// and its options explain.

#include "harness/oracles/Oracle.h"

#include "catalog/Catalog.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace loopfuzz;

/// Limits stop growing here. A case that explains more than this much time is
/// too large to tell a hang from honest work.
static constexpr double maxSlowdown = 24;
/// The work that explains one more `baseTimeLimit`.
static constexpr double workPerTimeLimit = 500;

/// The ops that `call` has to read or write.
static double estimateWork(Operation *op, const PassEntry &pass,
                           const PassCall &call) {
  double work = 1;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      work += estimateWork(&inner, pass, call);
  return pass.countCopies ? work * pass.countCopies(op, call) : work;
}

double loopfuzz::getTimeLimit(ModuleOp input, const PassCall &call,
                              double baseTimeLimit) {
  double work = estimateWork(input, describePass(call.name), call);
  return baseTimeLimit * std::min(1 + work / workPerTimeLimit, maxSlowdown);
}

Verdict loopfuzz::describeHang(double limit, double baseTimeLimit,
                               bool outOfMemory, const Stack &stack) {
  std::string what =
      outOfMemory
          ? "took more than 2 GiB of memory"
          : llvm::formatv("was still running after {0:f1} s", limit).str();
  if (limit >= baseTimeLimit * maxSlowdown)
    return {Kind::Unchecked, "",
            "The pass " + what + ", which a case of this size may explain."};
  return {Kind::Hang, "does not end",
          "The pass " + what + ", in:\n" + printStack(stack)};
}
