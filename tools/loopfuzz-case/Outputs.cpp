// Compares what the passes write in this build with what they write in another.

#include "builds/ChangedCode.h"
#include "builds/OutputChange.h"
#include "minimizer/Minimizer.h"
#include "tools/loopfuzz-case/TwoBuilds.h"

using namespace llvm;
using namespace loopfuzz;
using Effect = OutputChange::Effect;

static Error run();
static Command command("outputs", "Compare the outputs of two builds", run);
static TwoBuildOptions options(command);
static cl::opt<unsigned> secondsToReduce(
    "reduce", cl::sub(command),
    cl::desc("Print only what recurs, and reduce it for this many seconds"));

static json::Object describe(const Case &step, const OutputChange &change,
                             const ChangedCode &changedCode) {
  constexpr const char *names[] = {"none",    "fails",    "lost",
                                   "avoided", "compared", "uncompared"};
  return json::Object{
      {"pass_name", toJsonText(step.pipeline.front().name)},
      {"effect", names[static_cast<int>(change.effect)]},
      {"transformed_before", change.transformedBefore},
      {"before", getName(change.before.kind)},
      {"after", getName(change.after.kind)},
      {"detail", toJsonText(change.after.detail)},
      {"unknown_name", toJsonText(change.after.unknownName)},
      {"reach", getName(changedCode.getReach(change.after.coverage))},
      {"lines", changedCode.getChangedLines(change.after.coverage)},
      {"case", change.effect == Effect::None ? "" : toJsonText(step.str())}};
}

static Case reduce(const Case &step, const OutputChange &change,
                   Checker &checker, BuildPair &builds) {
  auto isInteresting = [&](const Case &candidate) {
    OutputChange again = findOutputChange(checker, builds, candidate);
    return again.effect == change.effect &&
           again.before.kind == change.before.kind &&
           again.after.kind == change.after.kind;
  };
  auto result = expectedToOptional(Minimizer{
      checker.getSandbox(), isInteresting, [](const Case &, unsigned) {},
      std::chrono::seconds(secondsToReduce)}
                                       .minimize(step));
  return result && builds.outputsAlwaysDiffer(result->smallest)
             ? result->smallest
             : step;
}

/// Prints a line of JSON for each pass of each case.
static Error run() {
  Checker checker(options.tool);
  BuildPair builds(checker, options.other.program, options.other.tool);
  ChangedCode changedCode(options.changedLines);
  for (StringRef file : options.files) {
    // Not resolved: this build may have lost the pass.
    Expected<Case> subject = options.read(file);
    if (!subject)
      return subject.takeError();
    for (const PassCall &call : subject->pipeline) {
      Case step{subject->ir, {call}};
      OutputChange change = findOutputChange(checker, builds, step);
      if (secondsToReduce) {
        if (change.effect == Effect::None || !builds.outputsAlwaysDiffer(step))
          break;
        step = reduce(step, change, checker, builds);
        change = findOutputChange(checker, builds, step);
      }
      printMessage(describe(step, change, changedCode));
      if (change.before.kind >= Kind::Declined || change.before.output.empty())
        break;
      // So the change has no say in the input of any pass.
      subject->ir = change.before.output;
    }
  }
  return Error::success();
}
