// Says whether each case fails in this build, next to another, as one line of
// JSON.

#include "builds/BuildPair.h"
#include "builds/ChangedCode.h"
#include "fuzzers/engine/OracleSampling.h"
#include "tools/loopfuzz-case/TwoBuilds.h"

using namespace llvm;
using namespace loopfuzz;
using Effect = FailureChange::Effect;

static Error run();
static Command command("failures", "Compare the failures of two builds", run);
static TwoBuildOptions options(command);
static cl::opt<bool> quick("quick", cl::sub(command),
                           cl::desc("Look for changes as fuzzing does"));

static json::Object describe(const Outcome &outcome, Checker &checker) {
  json::Object object = describeOutcome(outcome, checker);
  auto job = [](Worker &worker, const std::string &ir) {
    loopfuzz::Module module = worker.parse(ir);
    return module ? countOps(*module) : 0;
  };
  object["ops"] =
      checker.getSandbox().call(+job, outcome.blamed.ir).value_or(0);
  return object;
}

static Error run() {
  Checker checker(options.tool);
  BuildPair builds(checker, options.other.program, options.other.tool);
  ChangedCode changedCode(options.changedLines);
  for (StringRef file : options.files) {
    Expected<Case> subject = options.readResolved(file, checker);
    Request request = subject ? getFuzzingRequest(*subject) : Request();
    // Only a change is worth the time limit of a confirmation.
    if (!quick)
      request.effort = Effort::Thorough;
    FailureChange change;
    change.own = subject ? checker.check(*subject, request)
                         : Outcome{describeBadInput(subject.takeError())};
    Reach reach = changedCode.getReach(change.own.coverage);
    if (subject &&
        (!quick || reach != Reach::Nothing || change.own.kind > Kind::Declined))
      change = builds.suspect(*subject, change.own, request);
    else
      change.other = change.own;
    if (!builds.confirm(change))
      change.effect = Effect::None;

    constexpr const char *names[] = {"none", "worse", "better", "different"};
    auto show = [&](const Outcome &outcome) {
      return !quick || change.effect != Effect::None
                 ? describe(outcome, checker)
                 : json::Object{{"kind", getName(outcome.kind)}, {"pass", ""}};
    };
    std::string differing =
        subject && change.outputsDiffer() ? subject->str() : "";
    printMessage(
        json::Object{{"change", names[static_cast<int>(change.effect)]},
                     {"reach", getName(reach)},
                     {"differing", toJsonText(differing)},
                     {"own", show(change.own)},
                     {"other", show(change.other)}});
  }
  return Error::success();
}
