#include "catalog/Catalog.h"

#include "catalog/Availability.h"

#include <deque>

using namespace mlir;
using namespace loopfuzz;

/// Whoever adds an entry goes on filling it in, so none may move.
static std::deque<PassEntry> &getEntries() {
  static std::deque<PassEntry> entries;
  return entries;
}

PassEntry &loopfuzz::addEntry(PassEntry entry) {
  return getEntries().emplace_back(std::move(entry));
}

namespace {
struct Catalog {
  std::vector<PassEntry> passes;
  std::vector<std::string> unavailable;

  Catalog();
  void addPassesOf(StringRef target);
  /// Asking MLIR what it has takes time, so only those who need it pay.
  static const Catalog &get() {
    static const Catalog catalog;
    return catalog;
  }
};
} // namespace

void Catalog::addPassesOf(StringRef target) {
  llvm::copy_if(getEntries(), std::back_inserter(passes),
                [&](const PassEntry &pass) { return pass.target == target; });
}

Catalog::Catalog() {
  using namespace targets;
  for (StringRef target : {conversion, raising, folding, gpuMapping, loops})
    addPassesOf(target);
  unavailable = removeUnavailable(passes);
  // A mistake in a user's entry has to show, and not to be left out.
  addPassesOf(custom);
}

ArrayRef<PassEntry> loopfuzz::getCatalog() { return Catalog::get().passes; }

ArrayRef<std::string> loopfuzz::getUnavailable() {
  return Catalog::get().unavailable;
}

const PassEntry *loopfuzz::findPass(StringRef name) {
  for (const PassEntry &pass : getCatalog())
    if (pass.name == name)
      return &pass;
  return nullptr;
}

std::vector<const PassEntry *> loopfuzz::getPassesOf(StringRef target) {
  std::vector<const PassEntry *> passes;
  for (const PassEntry &pass : getCatalog())
    if (pass.target == target)
      passes.push_back(&pass);
  return passes;
}

const PassEntry &loopfuzz::describePass(StringRef name) {
  static const PassEntry unknown;
  for (const PassEntry &pass : getEntries())
    if (pass.name == name)
      return pass;
  return unknown;
}

const PassEntry &loopfuzz::getFoldingPass() {
  return *llvm::find_if(getEntries(),
                        [](const PassEntry &pass) { return pass.foldsAll; });
}

Assumptions loopfuzz::gatherAssumptions(ModuleOp input,
                                        ArrayRef<PassCall> passes) {
  Assumptions assumptions;
  bool changesPrivateFunctions = passes.empty();
  for (const PassCall &call : passes) {
    assumptions.changesPrivateFunctions = true;
    if (Precondition precondition = describePass(call.name).precondition)
      precondition(input, call, assumptions);
    changesPrivateFunctions |= assumptions.changesPrivateFunctions;
  }
  assumptions.changesPrivateFunctions = changesPrivateFunctions;
  return assumptions;
}
