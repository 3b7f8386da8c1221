// Says what each case does, as one line of JSON.

#include "harness/signatures/Signature.h"
#include "minimizer/Triage.h"
#include "tools/loopfuzz-case/Checking.h"

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("check", "Run cases through the oracles", run);
static cl::list<std::string> files(cl::sub(command), cl::Positional,
                                   cl::OneOrMore, cl::desc("<case>..."));
static CheckingOptions options(command);
static cl::opt<bool> quick("quick", cl::sub(command),
                           cl::desc("Check as fuzzing does"));
static cl::opt<unsigned> secondsToSign(
    "sign", cl::sub(command),
    cl::desc("Reduce a finding for this many seconds, for its signature"));

static Outcome checkQuickly(StringRef file, Checker &checker) {
  Expected<Case> subject = options.readResolved(file, checker);
  return subject ? checker.check(*subject, Rigor::forFuzzing())
                 : describeBadInput(subject.takeError());
}

static std::string sign(const Outcome &confirmed, Checker &checker) {
  if (auto finding = expectedToOptional(reduceFinding(
          checker, confirmed, std::chrono::seconds(secondsToSign))))
    return finding->signature;
  // Only the other tool can read this IR.
  return getRoughSignature(confirmed);
}

static Error run() {
  Checker checker(options.tool);
  for (StringRef file : files) {
    Outcome outcome =
        quick ? checkQuickly(file, checker) : options.confirm(file, checker);
    json::Object line = describeOutcome(outcome, checker);
    line["file"] = toJsonText(file);
    if (secondsToSign && isFinding(outcome.kind) &&
        !getImmediateSignature(outcome))
      line["signature"] = toJsonText(sign(outcome, checker));
    printJsonLine(std::move(line));
  }
  return Error::success();
}
