// Says how each case does in this build next to another, as one line of JSON.

#include "fuzzers/engine/Aim.h"
#include "harness/Context.h"
#include "minimizer/BuildPair.h"
#include "tools/loopfuzz-case/Comparing.h"

using namespace llvm;
using namespace loopfuzz;
using Change = Contrast::Change;

static Error run();
static Command command("contrast", "Run cases on two builds", run);
static ComparingOptions options(command);
static cl::opt<bool> quick("quick", cl::sub(command),
                           cl::desc("Look for changes as fuzzing does"));

static Error serve();
static Command serving("serve", "Be the other build of a comparison", serve);
static CheckingOptions servingOptions(serving);

static Error serve() {
  Checker checker(servingOptions.tool);
  BuildPair::serve(checker);
  return Error::success();
}

static Message countOpsJob(mlir::MLIRContext &context, const Message &request) {
  auto module = expectedToOptional(parseModule(request[0], context));
  return {pack(module ? countOps(**module) : 0U)};
}

static json::Object describe(const Outcome &outcome, Checker &checker) {
  json::Object object = describeOutcome(outcome, checker);
  if (auto ops = checker.getSandbox().run(countOpsJob, {outcome.blamed.ir}))
    object["ops"] = unpack<unsigned>(ops->front());
  return object;
}

static Error run() {
  Checker checker(options.tool);
  BuildPair builds(checker, options.other.program, options.other.tool);
  Aim aim(options.aim);
  // Only a change is worth the patience of a confirmation.
  Rigor rigor = Rigor::forFuzzing();
  if (!quick)
    rigor.effort = Effort::Thorough;

  for (StringRef file : options.files) {
    Expected<Case> subject = options.readResolved(file, checker);
    Contrast contrast;
    contrast.own = subject ? checker.check(*subject, rigor)
                           : describeBadInput(subject.takeError());
    Reach reach = aim.getReach(contrast.own.counters);
    if (subject && (!quick || reach != Reach::Nothing ||
                    contrast.own.kind > Kind::Declined))
      contrast = builds.suspect(*subject, contrast.own, rigor);
    else
      contrast.other = contrast.own;
    if (!builds.confirm(contrast))
      contrast.change = Change::None;

    constexpr const char *names[] = {"none", "worse", "better", "different"};
    auto show = [&](const Outcome &outcome) {
      return !quick || contrast.change != Change::None
                 ? describe(outcome, checker)
                 : json::Object{{"kind", getName(outcome.kind)}, {"pass", ""}};
    };
    std::string differing =
        subject && contrast.outputsDiffer() ? subject->str() : "";
    printJsonLine(
        json::Object{{"change", names[static_cast<int>(contrast.change)]},
                     {"reach", static_cast<int>(reach)},
                     {"differing", toJsonText(differing)},
                     {"own", show(contrast.own)},
                     {"other", show(contrast.other)}});
  }
  return Error::success();
}
