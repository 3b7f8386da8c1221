#include "fuzzers/generator/ProgramBuilder.h"

using namespace mlir;
using namespace loopfuzz;

ProgramBuilder::ProgramBuilder(ModuleOp module, const Profile &profile,
                               Random &random)
    : ImplicitLocOpBuilder(UnknownLoc::get(module.getContext()),
                           module.getContext()),
      module(module), profile(profile), random(random) {
  setListener(this);
  if (sometimes(Feature::IndexElements, 60))
    elementType = getIndexType();
  else if (sometimes(Feature::Floats, 70))
    elementType = percent(70)   ? getF32Type()
                  : percent(65) ? getF64Type()
                                : getF16Type();
  else if (has(Feature::Large))
    elementType = getI64Type();
  else
    elementType = getIntegerType(random.oneOf({32, 32, 32, 32, 64, 64, 16, 8}));
}

std::string ProgramBuilder::makeSymbol(StringRef stem) {
  for (unsigned suffix = 0;; ++suffix)
    if (std::string name = (stem + Twine(suffix)).str();
        !module.lookupSymbol(name))
      return name;
}
