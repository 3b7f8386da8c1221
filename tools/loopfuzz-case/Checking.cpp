#include "tools/loopfuzz-case/Checking.h"

#include "harness/checker/Json.h"
#include "triage/signatures/Signature.h"

using namespace llvm;
using namespace loopfuzz;

CheckingOptions::CheckingOptions(Command &command)
    : pipeline("pipeline", cl::sub(command),
               cl::desc("Passes to run in place of the case's own")),
      tool("opt", cl::sub(command),
           cl::desc("A program like mlir-opt that runs the passes")) {}

OtherBuildOptions::OtherBuildOptions(Command &command)
    : program("other", cl::sub(command),
              cl::desc("The loopfuzz-case of the build to compare with")),
      tool("other-opt", cl::sub(command), cl::desc("That build's --opt")) {}

Expected<Case> CheckingOptions::read(StringRef path) const {
  Expected<Case> subject = readCase(path);
  if (subject && !pipeline.empty())
    if (Error error = parsePipeline(pipeline).moveInto(subject->pipeline))
      return error;
  return subject;
}

Expected<Case> CheckingOptions::readResolved(StringRef path,
                                             Checker &checker) const {
  Expected<Case> subject = read(path);
  if (subject)
    if (Error error = checker.resolve(subject->pipeline))
      return error;
  return subject;
}

Outcome CheckingOptions::confirm(StringRef path, Checker &checker) const {
  Expected<Case> subject = readResolved(path, checker);
  return subject ? checker.confirm(*subject)
                 : Outcome{describeBadInput(subject.takeError())};
}

std::string loopfuzz::printCase(const Case &subject) {
  return subject.pipeline.empty() ? subject.ir + "\n" : subject.str();
}

json::Object loopfuzz::describeOutcome(const Outcome &outcome,
                                       Checker &checker) {
  json::Object object = toJSON(outcome);
  object["case"] = toJsonText(outcome.blamed.str());
  object["signature"] = nullptr;
  if (auto immediate = getImmediateSignature(outcome))
    object["signature"] = toJsonText(*immediate);
  object["input_defined"] =
      outcome.kind == Kind::Miscompile ||
      (isFinding(outcome.kind) &&
       checker.isDefined(outcome.blamed.ir, Effort::Thorough));
  return object;
}
