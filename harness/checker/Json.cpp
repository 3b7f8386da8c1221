#include "harness/checker/Json.h"

using namespace llvm;

namespace loopfuzz {

static StringRef getName(Setup setup) {
  static constexpr const char *names[] = {"reused", "fresh", "bare"};
  return names[static_cast<int>(setup)];
}

static bool fromJSON(const json::Value &value, Setup &setup, json::Path path) {
  return readName(value, setup, Setup::Bare, path);
}

static bool fromJSON(const json::Value &value, Kind &kind, json::Path path) {
  return readName(value, kind, Kind::Internal, path);
}

static bool fromJSON(const json::Value &value, const Oracle *&oracle,
                     json::Path path) {
  for (const Oracle *known : allOracles)
    if (oracle = known; value.getAsString() == known->name)
      return true;
  path.report("unknown oracle");
  return false;
}

json::Object toJSON(const Case &subject) {
  return json::Object{
      {"ir", toJsonText(subject.ir)},
      {"pipeline", toJsonText(printPipeline(subject.pipeline))}};
}

bool fromJSON(const json::Value &value, Case &subject, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string pipeline;
  return fields && fields.map("ir", subject.ir) &&
         fields.map("pipeline", pipeline) &&
         !errorToBool(parsePipeline(pipeline).moveInto(subject.pipeline));
}

json::Object toJSON(const Request &request) {
  json::Array oracles;
  for (const Oracle *oracle : request.oracles)
    oracles.push_back(oracle->name);
  return json::Object{{"oracles", std::move(oracles)},
                      {"thorough", request.effort == Effort::Thorough},
                      {"base_time_limit", request.run.baseTimeLimit},
                      {"setup", getName(request.run.setup)}};
}

bool fromJSON(const json::Value &value, Request &request, json::Path path) {
  json::ObjectMapper fields(value, path);
  bool isThorough = false;
  if (!fields || !fields.map("thorough", isThorough))
    return false;
  request.effort = isThorough ? Effort::Thorough : Effort::Quick;
  return fields.map("oracles", request.oracles) &&
         fields.map("base_time_limit", request.run.baseTimeLimit) &&
         fields.map("setup", request.run.setup);
}

static json::Value describeStep(const Step &step) {
  json::Object object{{"pass", toJsonText(step.subject.pipeline.front().name)},
                      {"kind", getName(step.kind)}};
  if (step.kind != Kind::Clean && !isFinding(step.kind))
    object["why"] = toJsonText(step.detail);
  return object;
}

json::Object toJSON(const Outcome &outcome) {
  json::Object object = toJSON(outcome.blamed);
  object["kind"] = getName(outcome.kind);
  object["pass"] = toJsonText(outcome.getPass());
  object["symptom"] = toJsonText(outcome.symptom);
  object["detail"] = toJsonText(outcome.detail);
  object["problem"] = getName(outcome.problem);
  object["unknown_name"] = toJsonText(outcome.unknownName);
  object["changed"] = outcome.changed;
  object["output"] = toJsonText(outcome.output);
  object["passes"] = json::Array(map_range(outcome.steps, describeStep));
  object["unreached"] =
      json::Array(map_range(outcome.unreached, [](const PassCall &call) {
        return toJsonText(call.name);
      }));
  return object;
}

bool fromJSON(const json::Value &value, Outcome &outcome, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fromJSON(value, outcome.blamed, path) &&
         fields.map("kind", outcome.kind) &&
         fields.map("symptom", outcome.symptom) &&
         fields.map("detail", outcome.detail) &&
         fields.map("output", outcome.output);
}

} // namespace loopfuzz
