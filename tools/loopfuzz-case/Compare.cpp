#include "catalog/Catalog.h"
#include "harness/oracles/Oracle.h"
#include "ir/Context.h"
#include "support/Error.h"
#include "support/Messages.h"
#include "tools/loopfuzz-case/Command.h"
#include "llvm/Support/MemoryBuffer.h"

#include <ctime>

using namespace llvm;
using namespace loopfuzz;

static Error runCompare();
static Command command("compare",
                       "Says whether OUTPUT refines INPUT, or without OUTPUT "
                       "whether INPUT is defined. Both may be split by "
                       "'// -----'; each pair gives a line of JSON",
                       runCompare);
static cl::opt<std::string> inputPath(cl::Positional, cl::Required,
                                      cl::desc("INPUT"), cl::sub(command));
static cl::opt<std::string> outputPath(cl::Positional, cl::desc("[OUTPUT]"),
                                       cl::sub(command));
static cl::opt<std::string>
    pipelineText("pipeline", cl::sub(command),
                 cl::desc("The passes whose preconditions apply, if not those "
                          "that INPUT names"));
static cl::opt<bool> quick("quick", cl::sub(command),
                           cl::desc("Try only the argument sets of fuzzing"));

/// Prints the verdict on one part of each file. `output` may be null.
static Error comparePair(const Case &input, const Case *output,
                         mlir::MLIRContext &context) {
  auto before = parseModule(input.ir, context);
  if (!before)
    return createFileError(inputPath, before.takeError());
  auto after = output ? parseModule(output->ir, context) : loopfuzz::Module();
  if (!after)
    return createFileError(outputPath, after.takeError());
  Expected<Pipeline> pipeline =
      pipelineText.empty() ? input.pipeline : parsePipeline(pipelineText);
  if (!pipeline)
    return pipeline.takeError();

  Assumptions assumptions = gatherAssumptions(**before, *pipeline);
  Effort effort = quick ? Effort::Quick : Effort::Thorough;
  std::clock_t start = std::clock();
  Comparison comparison = output
                              ? compare(**before, **after, assumptions, effort)
                              : checkDefined(**before, effort);
  double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
  static const char *const names[] = {"refines", "differs", "undefined",
                                      "unchecked"};
  printMessage(json::Object{
      {"result", names[int(comparison.result)]},
      {"symptom", comparison.symptom},
      {"detail", toJsonText(describeComparison(comparison).detail)},
      {"seconds", seconds}});
  return Error::success();
}

static Error readParts(StringRef path, std::vector<Case> &parts) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return createFileError(path, file.getError());
  for (StringRef text : split((*file)->getBuffer(), "\n// -----\n")) {
    Expected<Case> part = Case::parse(text);
    if (!part)
      return createFileError(path, part.takeError());
    parts.push_back(std::move(*part));
  }
  return Error::success();
}

static Error runCompare() {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<Case> inputs, outputs;
  if (Error error = readParts(inputPath, inputs))
    return error;
  if (!outputPath.empty()) {
    if (Error error = readParts(outputPath, outputs))
      return error;
    if (inputs.size() != outputs.size())
      return makeError("INPUT and OUTPUT have different numbers of parts");
  }
  for (auto [i, input] : enumerate(inputs))
    if (Error error = comparePair(
            input, outputs.empty() ? nullptr : &outputs[i], *context))
      return error;
  return Error::success();
}
