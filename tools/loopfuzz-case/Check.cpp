// Says what each case does, as one line of JSON.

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

static Error run() {
  Checker checker(options.tool);
  for (StringRef file : files) {
    Expected<Case> subject = options.readResolved(file, checker);
    Outcome outcome =
        !subject ? Outcome{{Kind::BadInput, "", toString(subject.takeError())}}
        : quick  ? checker.check(*subject, Rigor::forFuzzing())
                 : checker.confirm(*subject);
    json::Object line = describeOutcome(outcome, checker);
    line["file"] = toJsonText(file);
    printJsonLine(std::move(line));
  }
  return Error::success();
}
