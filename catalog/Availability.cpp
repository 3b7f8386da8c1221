#include "catalog/Availability.h"

#include "ir/Context.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <fcntl.h>
#include <unistd.h>

using namespace mlir;
using namespace loopfuzz;

/// LLVM prints its own complaint about a value, whatever stream it is given.
static bool accepts(const PassEntry &pass, const Twine &options) {
  int errors = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  OpPassManager manager(OpPassManager::Nesting::Implicit);
  bool isAccepted = succeeded(parsePassPipeline(
      (pass.name + "{" + options + "}").str(), manager, llvm::nulls()));
  dup2(errors, STDERR_FILENO);
  close(errors);
  close(nowhere);
  return isAccepted;
}

/// Returns whether any value is left.
static bool removeValues(const PassEntry &pass, OptionRange &option,
                         std::vector<std::string> &removed) {
  SmallVector<StringRef> kept;
  llvm::SetVector<StringRef> refused;
  for (StringRef value : llvm::split(option.values, '|'))
    if (llvm::is_contained(kept, value) ||
        accepts(pass, option.key + "=" + value))
      kept.push_back(value);
    else
      refused.insert(value);
  if (kept.empty()) {
    removed.push_back((pass.name + "{" + option.key + "}").str());
    return false;
  }
  for (StringRef value : refused)
    removed.push_back((pass.name + "{" + option.key + "=" + value + "}").str());
  static auto &texts = *new llvm::StringSet<>;
  option.values = texts.insert(llvm::join(kept, "|")).first->getKey();
  return true;
}

std::vector<std::string>
loopfuzz::removeUnavailable(std::vector<PassEntry> &catalog) {
  // That registers the passes.
  getRegistry();
  auto isMissing = [](StringRef name) { return !PassInfo::lookup(name); };
  std::vector<std::string> removed;
  llvm::erase_if(catalog, [&](PassEntry &pass) {
    if (isMissing(pass.name)) {
      removed.push_back(pass.name.str());
      return true;
    }
    llvm::erase_if(pass.preparedBy, isMissing);
    llvm::erase_if(pass.options, [&](OptionRange &option) {
      return !removeValues(pass, option, removed);
    });
    return false;
  });
  return removed;
}
