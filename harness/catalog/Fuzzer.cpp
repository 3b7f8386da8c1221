#include "harness/catalog/Fuzzer.h"

#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace loopfuzz;

LLVM_ATTRIBUTE_WEAK void loopfuzz::setUpFuzzer(Fuzzer &) {}

[[noreturn]] static void refuse(const Twine &mistake) {
  llvm::errs() << "setUpFuzzer: " << mistake << "\n";
  std::_Exit(2);
}

Entry &Fuzzer::addPass(Create *create, std::initializer_list<Feature> needs) {
  const Pass &pass = *instances.emplace_back(create());
  if (pass.getArgument().empty())
    refuse(pass.getName() +
           " has no name for pipelines: give it a getArgument");
  registerPass(create);
  StringRef anchor = pass.getOpName().value_or("func.func");
  Entry &entry = entries.emplace_back(
      pass.getArgument(), anchor == "builtin.module" ? "" : anchor, needs);
  entry.target = customTarget;
  return entry;
}

const Fuzzer &Fuzzer::get() {
  static const Fuzzer *fuzzer = [] {
    auto *made = new Fuzzer;
    setUpFuzzer(*made);
    return made;
  }();
  return *fuzzer;
}

void Fuzzer::addPassesTo(std::vector<PassEntry> &catalog) const {
  auto has = [&](StringRef name) {
    return llvm::any_of(
        catalog, [&](const PassEntry &pass) { return pass.name == name; });
  };
  for (const Entry &entry : entries) {
    if (has(entry.name))
      refuse("the catalog has a pass '" + entry.name + "' already");
    for (StringRef earlier : entry.preparedBy)
      if (!has(earlier))
        refuse("'" + entry.name + "' is to run after '" + earlier +
               "', which is neither in the catalog nor added before it");
    catalog.push_back(entry);
  }
}
