#include "fuzzers/mutators/Mutate.h"
#include "fuzzers/generator/Random.h"
#include "ir/Context.h"
#include "support/Error.h"
#include "tools/loopfuzz-case/Command.h"

using namespace llvm;
using namespace loopfuzz;

static Error mutate();
static Command command("mutate", "Write edited cases", mutate);
static WritingOptions options(command);
static cl::opt<unsigned> rounds("rounds",
                                cl::desc("How often each one is mutated"),
                                cl::init(1), cl::sub(command));
static cl::opt<unsigned> spliceShare("splice",
                                     cl::desc("Splices in a hundred mutations"),
                                     cl::init(10), cl::sub(command));
static cl::opt<std::string>
    passName("pass", cl::desc("Aim at this pass, not at each case's last"),
             cl::sub(command));
static cl::list<std::string> paths(cl::Positional, cl::desc("<case>..."),
                                   cl::OneOrMore, cl::sub(command));

/// Reads a case that parses, and finds the pass to aim at.
static Expected<const PassEntry *>
readOriginal(StringRef path, mlir::MLIRContext &context, Case &original) {
  if (Error error = readCase(path).moveInto(original))
    return error;
  if (Error error = parseModule(original.ir, context).takeError())
    return createFileError(path, std::move(error));
  if (passName.empty() && original.pipeline.empty())
    return makeError("'" + path + "' has no pipeline; name a pass with --pass");
  StringRef name =
      passName.empty() ? original.pipeline.back().name : passName.getValue();
  if (const PassEntry *pass = findPass(name))
    return pass;
  return makeError("the catalog has no pass '" + name + "'");
}

static Error mutate() {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<Case> originals;
  std::vector<const PassEntry *> passes;
  for (const std::string &path : paths)
    if (Error error = readOriginal(path, *context, originals.emplace_back())
                          .moveInto(passes.emplace_back()))
      return error;

  Random random(options.seed);
  for (unsigned number = 0; number < options.count; ++number) {
    Case current = originals[number % originals.size()];
    const PassEntry &pass = *passes[number % originals.size()];
    for (unsigned round = 0; round < rounds; ++round) {
      std::optional<Draft> donor;
      if (random.percent(spliceShare))
        donor = cantFail(Draft::read(random.pick(originals), *context));
      std::optional<Draft> base =
          expectedToOptional(Draft::read(current, *context));
      if (auto mutant = base ? mutateDraft(*base, donor ? &*donor : nullptr,
                                           pass, random.next())
                             : std::nullopt)
        current = mutant->write();
    }
    if (Error error = options.write(number, pass.name, current))
      return error;
  }
  return Error::success();
}
