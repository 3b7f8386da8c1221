#include "harness/Context.h"
#include "harness/Error.h"
#include "harness/interpreter/Preconditions.h"
#include "harness/interpreter/Refinement.h"
#include "tools/loopfuzz-case/Command.h"
#include "llvm/Support/JSON.h"

#include <chrono>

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

static Expected<Comparison> comparePair(StringRef inputText,
                                        std::optional<StringRef> outputText,
                                        const Pipeline &pipeline,
                                        mlir::MLIRContext &context,
                                        double &seconds) {
  auto input = parseModule(inputText, context);
  if (!input)
    return createFileError(inputPath, input.takeError());
  auto output =
      outputText ? parseModule(*outputText, context) : loopfuzz::Module();
  if (!output)
    return createFileError(outputPath, output.takeError());
  Assumptions assumptions = preconditions::gather(**input, pipeline);
  Effort effort = quick ? Effort::Quick : Effort::Thorough;
  auto start = std::chrono::steady_clock::now();
  Comparison comparison = *output
                              ? compare(**input, **output, assumptions, effort)
                              : checkDefined(**input, effort);
  seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
                .count();
  return comparison;
}

static Error runCompare() {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Expected<Case> input = readCase(inputPath);
  if (!input)
    return input.takeError();
  Expected<Case> output = outputPath.empty() ? Case() : readCase(outputPath);
  if (!output)
    return output.takeError();
  Expected<Pipeline> pipeline =
      pipelineText.empty() ? input->pipeline : parsePipeline(pipelineText);
  if (!pipeline)
    return pipeline.takeError();

  SmallVector<StringRef> inputs, outputs;
  StringRef(input->ir).split(inputs, "// -----");
  StringRef(output->ir).split(outputs, "// -----");
  if (!outputPath.empty() && inputs.size() != outputs.size())
    return makeError("INPUT and OUTPUT are split into different numbers of parts");
  for (size_t i = 0; i < inputs.size(); ++i) {
    double seconds = 0;
    Expected<Comparison> comparison = comparePair(
        inputs[i], outputPath.empty() ? std::nullopt : std::optional(outputs[i]),
        *pipeline, *context, seconds);
    if (!comparison)
      return comparison.takeError();
    static const char *const names[] = {"refines", "differs", "undefined",
                                        "unchecked"};
    outs() << json::Object{{"result", names[int(comparison->result)]},
                           {"symptom", comparison->symptom},
                           {"detail", json::fixUTF8(comparison->detail)},
                           {"seconds", seconds}}
           << "\n";
  }
  return Error::success();
}
