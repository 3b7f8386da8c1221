#include "ir/Context.h"
#include "standalone/Lowering.h"
#include "standalone/Runner.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Messages.h"
#include "tools/loopfuzz-case/Command.h"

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
static cl::list<std::string>
    outputPaths("output-ir", cl::sub(command),
                cl::desc("What the pass of each CASE makes of it"));
enum class Side { Input, Output };
static cl::opt<Side> trialSide(
    "trial", cl::sub(command),
    cl::desc("Call any number of cases on arguments where all is well"),
    cl::values(clEnumValN(Side::Input, "input", "Run their inputs"),
               clEnumValN(Side::Output, "output", "Run their outputs")));
static cl::opt<bool> unusual("unusual", cl::sub(command),
                             cl::desc("Give a trial special values"));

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
      {"detail", toJsonText(part.comparison.detail)},
      {"obstacle", part.obstacle},
      {"has_call", !part.ir.empty()},
      {"right", toJsonText(part.rightOutput)},
      {"wrong", wrong ? json::Value(toJsonText(*wrong)) : nullptr}};
}

static Error runEmitRunner() {
  bool isTrial = trialSide.getNumOccurrences();
  if (!isTrial && casePaths.size() > 1)
    return makeError("several cases need --trial");
  if ((!outputPaths.empty() || trialSide == Side::Output) &&
      outputPaths.size() != casePaths.size())
    return makeError("give one --output-ir for each case");
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Pipeline pipeline;
  std::vector<RunnerPart> parts;
  json::Array described;
  for (auto [i, path] : enumerate(casePaths)) {
    auto output = outputPaths.empty()
                      ? loopfuzz::Module()
                      : readModule(outputPaths[i], pipeline, *context);
    if (!output)
      return output.takeError();
    auto input = readModule(path, pipeline, *context);
    if (!input)
      return input.takeError();
    parts.push_back(isTrial
                        ? makeTrialPart(**input, **output, pipeline,
                                        {unusual, trialSide == Side::Output},
                                        "case" + std::to_string(i) + "_")
                        : makeRunnerPart(**input, **output, pipeline));
    described.push_back(describePart(parts.back()));
  }
  if (isTrial || outputPaths.empty())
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
  printMessage(json::Object{{"entry_point", runnerEntryPoint},
                            {"separator", runnerSeparator},
                            {"cases", std::move(described)},
                            {"right_pipelines", std::move(right)},
                            {"wrong_pipelines", std::move(wrong)}});
  return Error::success();
}
