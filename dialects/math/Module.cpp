#include "dialects/math/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;

static void addMathPasses(Fuzzer &fuzzer) {
  fuzzer.addPass(targets::raising, "math-uplift-to-fma", onFunction,
                 {multiplyAdds});
  fuzzer.addPass(targets::folding, "math-sincos-fusion", onFunction,
                 {sinesAndCosines});
}

void loopfuzz::addMathModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("math");
  interpreter::addMathOps(fuzzer.ops);
  addMathStatements(fuzzer);
  addMathPasses(fuzzer);
}
