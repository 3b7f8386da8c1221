#include "fuzzers/generator/Validity.h"

#include "versions/Api.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace loopfuzz;

static std::vector<AvoidedFault> avoidedFaults;

bool AvoidedFault::isFixed() const { return fixedIn && mlirVersion >= fixedIn; }

void loopfuzz::addAvoidedFault(AvoidedFault fault) {
  avoidedFaults.push_back(fault);
}

ArrayRef<AvoidedFault> loopfuzz::getAvoidedFaults() { return avoidedFaults; }

bool loopfuzz::printsWithNumber(Value value) {
  return value.getDefiningOp() && value.getDefiningOp()->getNumResults() > 1;
}

bool loopfuzz::isValidAndPrintable(ModuleOp module) {
  WalkResult walk = module->walk([](Operation *op) {
    for (const AvoidedFault &fault : avoidedFaults)
      if (!fault.isFixed() && fault.isMetBy(op))
        return WalkResult::interrupt();
    return WalkResult::advance();
  });
  return !walk.wasInterrupted() && succeeded(verify(module));
}
