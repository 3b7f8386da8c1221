#include "dialects/tensor/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::addTensorModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("tensor");
  interpreter::addTensorOps(fuzzer.ops);
  addTensorStatements(fuzzer);
}
