#include "tools/loopfuzz-case/Checking.h"

#include "harness/signatures/Signature.h"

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
                 : describeBadInput(subject.takeError());
}

Outcome loopfuzz::describeBadInput(Error error) {
  return {{Kind::BadInput, "", toString(std::move(error))}};
}

std::string loopfuzz::printCase(const Case &subject) {
  return subject.pipeline.empty() ? subject.ir + "\n" : subject.str();
}

std::string loopfuzz::toJsonText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

static json::Value describePass(const Step &step) {
  json::Object object{{"pass", toJsonText(step.subject.pipeline.front().name)},
                      {"kind", getName(step.kind)}};
  if (step.kind != Kind::Clean && !isFinding(step.kind))
    object["why"] = toJsonText(step.detail);
  return object;
}

json::Object loopfuzz::describeOutcome(const Outcome &outcome,
                                       Checker &checker) {
  bool finding = isFinding(outcome.kind);
  json::Value signature = nullptr;
  if (auto immediate = getImmediateSignature(outcome))
    signature = toJsonText(*immediate);
  return json::Object{
      {"kind", getName(outcome.kind)},
      {"pass", toJsonText(outcome.getPass())},
      {"symptom", toJsonText(outcome.symptom)},
      {"signature", std::move(signature)},
      {"detail", toJsonText(outcome.detail)},
      {"changed", outcome.changed},
      {"input_defined",
       outcome.kind == Kind::Miscompile ||
           (finding && checker.isDefined(outcome.blamed.ir, Effort::Thorough))},
      {"pipeline", toJsonText(printPipeline(outcome.blamed.pipeline))},
      {"case", toJsonText(outcome.blamed.str())},
      {"output", toJsonText(outcome.output)},
      {"passes", json::Array(map_range(outcome.steps, describePass))},
      {"unreached",
       json::Array(map_range(outcome.unreached, [](const PassCall &call) {
         return toJsonText(call.name);
       }))}};
}

void loopfuzz::printJsonLine(json::Object object) {
  outs() << json::Value(std::move(object)) << '\n';
  outs().flush();
}
