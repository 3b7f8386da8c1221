#include "extension/Fuzzer.h"

#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace loopfuzz;

LLVM_ATTRIBUTE_WEAK void loopfuzz::setUpFuzzer(Fuzzer &) {}

[[noreturn]] static void refuse(const Twine &mistake) {
  llvm::errs() << "setUpFuzzer: " << mistake << "\n";
  std::_Exit(2);
}

PassEntry &Fuzzer::addPass(Create *create,
                           std::initializer_list<Feature> needs) {
  const Pass &pass = *instances.emplace_back(create());
  if (pass.getArgument().empty())
    refuse(pass.getName() +
           " has no name for pipelines: give it a getArgument");
  StringRef anchor = pass.getOpName().value_or(onFunction);
  PassEntry &entry = addPass(targets::custom, pass.getArgument(),
                             anchor == "builtin.module" ? "" : anchor, needs);
  registerPass(create);
  return entry;
}

PassEntry &Fuzzer::addPass(StringRef target, StringRef name, StringRef anchor,
                           std::initializer_list<Feature> needs) {
  if (!loopfuzz::describePass(name).name.empty())
    refuse("the catalog has a pass '" + name + "' already");
  PassEntry &entry = addEntry({name, target, needs}).on(anchor);
  passes.push_back(&entry);
  return entry;
}

void Fuzzer::checkPasses() const {
  for (const PassEntry *pass : passes)
    for (StringRef earlier : pass->preparedBy)
      if (loopfuzz::describePass(earlier).target.empty())
        refuse("'" + pass->name + "' is to run after '" + earlier +
               "', which is neither in the catalog nor one of yours");
}
