#include "fuzzers/generator/Generator.h"
#include "fuzzers/generator/Random.h"
#include "ir/Context.h"
#include "support/Error.h"
#include "tools/loopfuzz-case/Command.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace loopfuzz;

static Error generate();
static Command command("generate", "Write new cases", generate);
static WritingOptions options(command);
static cl::list<std::string> passNames("pass", cl::desc("Only for this pass"),
                                       cl::sub(command));
static cl::opt<std::string> target(cl::Positional, cl::desc("[target]"),
                                   cl::sub(command));

static Expected<std::vector<const PassEntry *>> selectPasses() {
  if (!target.empty() && getPassesOf(target).empty())
    return makeError("there is no target '" + target + "'");
  std::vector<const PassEntry *> passes;
  for (const std::string &name : passNames) {
    if (!passes.emplace_back(findPass(name)))
      return makeError("the catalog has no pass '" + name + "'");
    if (!target.empty() && passes.back()->target != target)
      return makeError("'" + name + "' is not in the target '" + target + "'");
  }
  // Unless it is asked for our own passes, stock mlir-opt can run each case.
  for (const PassEntry &pass : getCatalog())
    if (passNames.empty() && !pass.ours &&
        (target.empty() || pass.target == target))
      passes.push_back(&pass);
  return passes;
}

static Error generate() {
  Expected<std::vector<const PassEntry *>> passes = selectPasses();
  if (!passes)
    return passes.takeError();
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Random seeds(options.seed);
  StringSet<> programs;
  while (programs.size() < options.count) {
    unsigned number = programs.size();
    const PassEntry &pass = *(*passes)[number % passes->size()];
    Case made = generateDraft(*context, pass, seeds.next()).write();
    if (!programs.insert(made.ir).second)
      continue;
    if (Error error = options.write(number, pass.name, made))
      return error;
  }
  return Error::success();
}
