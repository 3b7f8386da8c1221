// A pass must declare the dialects whose ops it makes. Workers have the common
// ones loaded for speed, which hides the crash that users of mlir-opt get.

#include "harness/oracles/Oracle.h"

#include "llvm/ADT/SetOperations.h"

using namespace mlir;
using namespace loopfuzz;

static SmallPtrSet<Dialect *, 16> getDialects(ModuleOp module) {
  SmallPtrSet<Dialect *, 16> dialects;
  module->walk([&](Operation *op) { dialects.insert(op->getDialect()); });
  return dialects;
}

static std::optional<Verdict>
checkDialects(const Transformation &transformation) {
  // The verdict, if there is one, is the worker's death.
  if (!llvm::set_is_subset(getDialects(transformation.output),
                           getDialects(transformation.input)))
    transformation.runInBareContext();
  return std::nullopt;
}

bool loopfuzz::isAboutUnloadedDialect(StringRef message) {
  return message.contains("created with unregistered dialect") ||
         message.contains("but it isn't known in this MLIRContext");
}

const Oracle loopfuzz::dialectOracle{
    "dialects",
    Kind::Crash,
    checkDialects,
    {.text = true, .change = true, .builtinPass = true}};
