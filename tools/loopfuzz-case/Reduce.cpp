// Reduces a case. Prints a line of JSON for each smaller case, so that the
// caller always has the best so far, and a last one for the result.

#include "builds/BuildPair.h"
#include "harness/sandbox/Process.h"
#include "minimizer/Minimizer.h"
#include "support/Error.h"
#include "support/Files.h"
#include "tools/loopfuzz-case/Checking.h"
#include "triage/Triage.h"

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("reduce", "Reduce a case that fails", run);
static cl::opt<std::string> file(cl::sub(command), cl::Positional, cl::Required,
                                 cl::desc("<case>"));
static CheckingOptions options(command);
static OtherBuildOptions other(command);
static cl::opt<bool> evenIfOld("even-if-old", cl::sub(command),
                               cl::desc("Reduce it even if --other fails too"));
static cl::opt<std::string>
    script("test", cl::sub(command),
           cl::desc("A program that exits with 0 on an interesting case"));
static cl::opt<std::string>
    scratch("scratch", cl::sub(command),
            cl::desc("The file in which --test gets each case"));
static cl::opt<unsigned>
    budget("seconds", cl::sub(command), cl::init(86400),
           cl::desc("Settle for the best after this long"));
static cl::opt<bool> progress("progress", cl::sub(command),
                              cl::desc("Print each smaller case"));

static json::Object describeStep(const Case &smaller, unsigned ops) {
  return json::Object{{"case", toJsonText(printCase(smaller))}, {"ops", ops}};
}

static void printStep(const Case &smaller, unsigned ops) {
  if (progress)
    printMessage(describeStep(smaller, ops));
}

static bool passesScript(const Case &candidate) {
  ExitOnError("", 2)(writeFile(scratch, printCase(candidate)));
  auto ignore = [](StringRef) {};
  return runProcess({script, scratch}, "", budget, ignore, ignore).isExit(0);
}

static Error reduceByScript() {
  Expected<Case> subject = options.read(file);
  if (!subject)
    return subject.takeError();
  if (!passesScript(*subject))
    return makeError(script + " does not exit with 0 on the input itself");
  Sandbox sandbox;
  auto result =
      Minimizer{sandbox, passesScript, printStep, std::chrono::seconds(budget)}
          .minimize(*subject);
  if (!result)
    return result.takeError();
  printMessage(describeStep(result->smallest, result->ops));
  return Error::success();
}

static Error run() {
  if (!script.empty())
    return reduceByScript();
  Checker checker(options.tool);
  Outcome outcome = options.confirm(file, checker);
  std::optional<BuildPair> builds;
  if (!other.program.empty() && isFinding(outcome.kind))
    builds.emplace(checker, other.program, other.tool);
  bool isIntroduced = builds && builds->failsOnlyHere(outcome);
  if (builds && !isIntroduced && !evenIfOld)
    outcome = {{Kind::Unchecked, "", "It does not fail in this build alone."}};
  if (!isFinding(outcome.kind)) {
    printMessage(describeOutcome(outcome, checker));
    return Error::success();
  }

  Expected<Finding> finding =
      reduceFinding(checker, outcome, std::chrono::seconds(budget), printStep,
                    isIntroduced ? &*builds : nullptr);
  if (!finding) {
    printMessage(describeOutcome(Outcome{describeBadInput(finding.takeError())},
                                 checker));
    return Error::success();
  }
  json::Object line = describeOutcome(finding->outcome, checker);
  line["signature"] = toJsonText(finding->signature);
  line["ops"] = finding->ops;
  // The reduction may have removed what made the other build fail.
  if (builds)
    line["introduced"] =
        isIntroduced || builds->failsOnlyHere(finding->outcome);
  printMessage(std::move(line));
  return Error::success();
}
