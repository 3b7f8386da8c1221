#include "harness/runner/PassRunner.h"

#include "harness/oracles/Oracle.h"
#include "harness/runner/ToolLog.h"
#include "harness/sandbox/Process.h"
#include "support/Error.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
struct Invocation {
  Ending ending;
  /// `output` is empty if it is too long to read.
  std::string output, log;

  bool succeeded() const { return ending.isExit(0); }
  bool crashed() const;
  std::string getError() const;
};

class ToolRunner : public PassRunner {
public:
  ToolRunner(Worker &worker, StringRef tool, double baseTimeLimit)
      : worker(worker), tool(tool), baseTimeLimit(baseTimeLimit) {}

  llvm::Error resolve(PassCall &call) override;
  PassRun run(IR input, const PassCall &call) override;

private:
  Invocation invoke(StringRef ir, ArrayRef<StringRef> flags = {},
                    double seconds = 60);
  llvm::Expected<Module> read(StringRef ir);

  Worker &worker;
  StringRef tool;
  double baseTimeLimit;
};
} // namespace

bool Invocation::crashed() const {
  static const llvm::Regex marks("ERROR: [A-Za-z]+Sanitizer|runtime error: |"
                                 "LLVM ERROR: |PLEASE submit a bug report");
  return !succeeded() && (!ending.isExit(1) || marks.match(log));
}

/// The first error, as the built-in passes would word it.
std::string Invocation::getError() const {
  static const llvm::Regex error("(:([0-9]+):[0-9]+: )?error: (.*)",
                                 llvm::Regex::Newline);
  SmallVector<StringRef> parts;
  if (!error.match(log, &parts))
    return StringRef(log.empty() ? ending.str() : log).split('\n').first.str();
  return parts[2].empty() ? parts[3].str()
                          : ("line " + parts[2] + ": " + parts[3]).str();
}

static Verdict describeToolCrash(const Invocation &crash, StringRef pass) {
  static const std::pair<llvm::Regex, bool> causes[] = {
      {llvm::Regex("Assertion [`'](.*)' failed", llvm::Regex::Newline), true},
      {llvm::Regex("^(.*)\nUNREACHABLE executed.*", llvm::Regex::Newline),
       true},
      {llvm::Regex("LLVM ERROR: (.*)", llvm::Regex::Newline), true},
      {llvm::Regex("runtime error: ([a-z ]*[a-z]).*", llvm::Regex::Newline),
       false},
      {llvm::Regex("ERROR: [A-Za-z]+Sanitizer: ([^ ]+)"), false}};
  Stack stack = parseStack(crash.log);
  SmallVector<StringRef> parts;
  for (const auto &[pattern, isAssertion] : causes)
    if (pattern.match(crash.log, &parts))
      return describeCrash(isAssertion, parts[1], parts[0], stack);
  std::string ending = crash.ending.str();
  // A build without checks mostly has no names for a pass's own functions
  // either.
  Verdict verdict = describeCrash(false, ending, ending, stack);
  verdict.symptom += " under " + pass.str();
  return verdict;
}

Invocation ToolRunner::invoke(StringRef ir, ArrayRef<StringRef> flags,
                              double seconds) {
  SmallVector<StringRef> arguments{tool, "--allow-unregistered-dialect",
                                   "--mlir-disable-threading"};
  llvm::append_range(arguments, flags);
  // The text around these says how the tool failed.
  ToolLog log({"Assertion `", "Assertion '", "UNREACHABLE executed",
               "LLVM ERROR: ", "runtime error: ", "Sanitizer: ",
               "PLEASE submit", "error: "});
  constexpr size_t maxOutputBytes = 256 << 20;
  std::string output;
  size_t outputBytes = 0;
  Ending ending = runProcess(
      arguments, ir, seconds,
      [&](StringRef piece) {
        outputBytes += piece.size();
        if (outputBytes <= maxOutputBytes)
          output += piece;
        else
          output.clear();
      },
      [&](StringRef piece) { log.append(piece); });
  return {ending, std::move(output), log.str()};
}

/// Fails if the tool itself cannot parse `ir`. Null if only this MLIR cannot.
llvm::Expected<Module> ToolRunner::read(StringRef ir) {
  if (Module module = worker.parse(ir))
    return module;
  Invocation generic = invoke(ir, {"--mlir-print-op-generic"});
  if (!generic.succeeded() || generic.output.empty())
    return makeError(generic.getError());
  return worker.parse(generic.output);
}

static std::string getPipelineFlag(const PassCall &call) {
  return "--pass-pipeline=" + printPipeline(call);
}

llvm::Error ToolRunner::resolve(PassCall &call) {
  static const llvm::Regex misplaced(
      "restricted to '([^']+)'|unable to schedule");
  Invocation trial = invoke("", {getPipelineFlag(call)});
  SmallVector<StringRef> parts;
  if (call.nesting.empty() && misplaced.match(trial.log, &parts)) {
    call.nesting.push_back(parts[1].empty() ? "func.func" : parts[1].str());
    trial = invoke("", {getPipelineFlag(call)});
  }
  if (StringRef(trial.log).contains("does not refer to a registered pass"))
    return makeError("unknown pass '" + call.name + "'", Problem::UnknownPass);
  // A pass may well fail on an empty module; only a refused pipeline counts.
  if (trial.ending.cause == Ending::Cause::NoStart ||
      misplaced.match(trial.log) ||
      StringRef(trial.log).contains("failed to add `") ||
      (!trial.succeeded() && !invoke("").succeeded()))
    return makeError("cannot run '" + call.str() + "': " + trial.getError(),
                     Problem::PassSetup);
  return llvm::Error::success();
}

PassRun ToolRunner::run(IR input, const PassCall &call) {
  PassRun run{std::nullopt, std::move(input)};
  StringRef ir = *run.input.text;
  auto fail = [&](Verdict verdict) {
    run.failure = std::move(verdict);
    return std::move(run);
  };
  if (llvm::Error error = read(ir).moveInto(run.input.module))
    return fail(describeBadInput(std::move(error)));

  // The tool's time is taken by the clock, and covers its start and, after a
  // crash, its symbolizer.
  constexpr double overheadSeconds = 5;
  double limit = run.input.module
                     ? getTimeLimit(*run.input.module, call, baseTimeLimit)
                     : baseTimeLimit;
  std::string pipeline = getPipelineFlag(call);
  Invocation result = invoke(ir, {pipeline}, limit + overheadSeconds);
  if (result.ending.cause == Ending::Cause::Time)
    return fail(describeHang(limit, baseTimeLimit, /*outOfMemory=*/false, {}));
  if (result.crashed())
    return fail(describeToolCrash(result, call.name));

  if (!result.succeeded()) {
    std::string error = result.getError();
    if (!invoke(ir).succeeded())
      return fail({Kind::BadInput, "", error});
    // The verifier and a pass that declines fail alike, until the former is
    // off.
    if (!invoke(ir, {pipeline, "--verify-each=false"}).succeeded())
      return fail({Kind::Declined, "", error});
    StringRef message = error;
    return fail(describeInvalidIR(
        message.starts_with("line ") ? message.split(": ").second : message));
  }

  Verdict noIR{Kind::Unchecked, "", "The tool printed no IR."};
  if (StringRef(result.output).trim().empty())
    return fail(noIR);
  if (llvm::Error error = read(result.output).moveInto(run.output.module))
    return fail(describeInvalidIR("does not parse back: " +
                                  llvm::toString(std::move(error))));
  // IR of any version of MLIR holds this word.
  if (!run.output.module && !StringRef(result.output).contains("module"))
    return fail(noIR);
  // Builds are compared by their outputs' texts, and another spelling of the
  // input is nothing that the pass did.
  bool isInput =
      run.input.module && run.output.module &&
      printModule(*run.input.module) == printModule(*run.output.module);
  run.output.text = isInput ? ir.str() : std::move(result.output);
  return run;
}

std::unique_ptr<PassRunner>
loopfuzz::makeToolRunner(Worker &worker, StringRef tool, RunOptions options) {
  return std::make_unique<ToolRunner>(worker, tool, options.baseTimeLimit);
}
