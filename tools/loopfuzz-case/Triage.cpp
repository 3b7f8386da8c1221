// Serves a campaign's triage, so that no sample costs the start of a program.
// Each line of standard input is `check FILE` or `reduce FILE`, and is answered
// by one line of JSON.

#include "tools/loopfuzz-case/Checking.h"

#include <iostream>

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("triage", "Check and reduce cases on request", run);
static CheckingOptions options(command);
static cl::opt<unsigned> budget("seconds", cl::sub(command), cl::Required,
                                cl::desc("The time for one reduction"));

static json::Object answer(StringRef verb, StringRef file) {
  // A context of its own: the dialects that an earlier case loaded would bring
  // their patterns along.
  Checker checker(options.tool);
  Outcome outcome = options.confirm(file, checker);
  if (verb != "reduce" || !isFinding(outcome.kind))
    return describeOutcome(outcome, checker);
  Expected<Finding> finding =
      reduceFinding(checker, outcome, std::chrono::seconds(budget),
                    [](const Case &, unsigned) {});
  return finding
             ? describeFinding(*finding, checker)
             : describeOutcome(describeBadInput(finding.takeError()), checker);
}

static Error run() {
  for (std::string line; std::getline(std::cin, line);) {
    auto [verb, file] = StringRef(line).split(' ');
    printJsonLine(answer(verb, file));
  }
  return Error::success();
}
