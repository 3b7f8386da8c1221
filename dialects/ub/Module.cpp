#include "dialects/ub/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::addUbModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("ub");
  interpreter::addUbOps(fuzzer.ops);
  addUbStatements(fuzzer);
}
