#include "dialects/index/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::addIndexModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("index");
  interpreter::addIndexOps(fuzzer.ops);
  addIndexStatements(fuzzer);
}
