#include "dialects/vector/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::addVectorModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("vector");
  interpreter::addVectorLaneOps(fuzzer.ops);
  interpreter::addVectorTransferOps(fuzzer.ops);
  addVectorTransferStatements(fuzzer);
  addVectorLaneStatements(fuzzer);
}
