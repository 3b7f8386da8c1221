#include "dialects/cf/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;
using F = Feature;

static void addCfPasses(Fuzzer &fuzzer) {
  fuzzer.addPass(targets::raising, "lift-cf-to-scf", onModule, {F::Cfg})
      .assume(keepsPrivateFunctions)
      .after({"convert-scf-to-cf"});
}

void loopfuzz::addCfModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("cf");
  interpreter::addCfOps(fuzzer.ops);
  addCfStatements(fuzzer);
  addCfReductions(fuzzer);
  addCfPasses(fuzzer);
}
