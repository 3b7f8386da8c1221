#include "dialects/func/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::addFuncModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("func");
  interpreter::addFuncOps(fuzzer.ops);
  addFuncStatements(fuzzer);
  addFuncReductions(fuzzer);
}
