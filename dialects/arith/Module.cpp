#include "dialects/arith/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;
using F = Feature;

static void addArithPasses(Fuzzer &fuzzer) {
  fuzzer
      .addPass(targets::folding, "int-range-optimizations", onFunction,
               {F::RangeTests, F::RangeTests, F::RangeTests, F::Arithmetic,
                F::ScfFor, F::Branches, F::AffineApply, F::While, F::Launch})
      .assume(nullptr);
}

void loopfuzz::addArithModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("arith");
  interpreter::addArithOps(fuzzer.ops);
  addArithStatements(fuzzer);
  addArithPasses(fuzzer);
}
