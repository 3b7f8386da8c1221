#include "harness/Context.h"
#include "harness/Error.h"
#include "harness/Files.h"
#include "harness/standalone/Runner.h"
#include "tools/loopfuzz-case/Command.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace loopfuzz;

static Error runEmitRunner();
static Command command("emit-runner",
                       "Writes a program for mlir-runner that calls the cases' "
                       "functions, and prints what it should print, as JSON",
                       runEmitRunner);
static cl::list<std::string> casePaths(cl::Positional, cl::OneOrMore,
                                       cl::desc("CASE..."), cl::sub(command));
static cl::opt<std::string> programPath("o", cl::Required, cl::sub(command),
                                        cl::desc("The program to write"));
static cl::opt<std::string>
    outputPath("output-ir", cl::sub(command),
               cl::desc("What the pass of the one CASE makes of it"));

static Expected<loopfuzz::Module> readModule(StringRef path, Pipeline &pipeline,
                                             mlir::MLIRContext &context) {
  Expected<Case> file = readCase(path);
  if (!file)
    return file.takeError();
  pipeline = file->pipeline;
  auto module = parseModule(file->ir, context);
  if (!module)
    return createFileError(path, module.takeError());
  return module;
}

static json::Value describePart(const RunnerPart &part) {
  std::optional<std::string> wrong = part.wrongOutput;
  return json::Object{
      {"symptom", part.comparison.symptom},
      {"detail", json::fixUTF8(part.comparison.detail)},
      {"obstacle", part.obstacle},
      {"has_call", !part.ir.empty()},
      {"right", json::fixUTF8(part.rightOutput)},
      {"wrong", wrong ? json::Value(json::fixUTF8(*wrong)) : nullptr}};
}

static Error runEmitRunner() {
  bool isBatch = casePaths.size() > 1;
  if (isBatch && !outputPath.empty())
    return makeError("--output-ir goes with one case only");
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Pipeline pipeline;
  auto output = outputPath.empty() ? loopfuzz::Module()
                                   : readModule(outputPath, pipeline, *context);
  if (!output)
    return output.takeError();

  std::vector<RunnerPart> parts;
  json::Array described;
  for (const std::string &path : casePaths) {
    auto input = readModule(path, pipeline, *context);
    if (!input && !isBatch)
      return input.takeError();
    if (input) {
      parts.push_back(makeRunnerPart(
          **input, **output, pipeline,
          isBatch ? "case" + std::to_string(parts.size()) + "_" : ""));
    } else {
      consumeError(input.takeError());
      parts.push_back({.obstacle = "it does not parse"});
    }
    described.push_back(describePart(parts.back()));
  }
  if (!*output)
    pipeline.clear();

  std::string program = joinRunnerParts(parts);
  json::Array right, wrong;
  for (const std::string &lowering : getLowerings(program, pipeline))
    right.push_back("builtin.module(" + lowering + ")");
  std::string passes;
  for (const PassCall &call : pipeline)
    passes += avoidMemorySpaces(call).str() + ",";
  if (!passes.empty())
    for (const std::string &lowering : getLowerings(program, pipeline))
      wrong.push_back(
          (Twine("builtin.module(") + passes + lowering + ")").str());
  if (Error error = writeFile(programPath, program))
    return error;
  outs() << json::Object{{"entry_point", runnerEntryPoint},
                         {"separator", runnerSeparator},
                         {"cases", std::move(described)},
                         {"right_pipelines", std::move(right)},
                         {"wrong_pipelines", std::move(wrong)}}
         << "\n";
  return Error::success();
}
