#include "harness/runner/PassRunner.h"

#include "harness/Error.h"
#include "harness/oracles/Oracle.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace mlir;
using namespace loopfuzz;

namespace {
/// A file that a child process can open, and that no crash leaves behind.
class MemoryFile {
public:
  explicit MemoryFile(StringRef text = "")
      : descriptor(memfd_create("loopfuzz", 0)),
        path("/proc/self/fd/" + std::to_string(descriptor)) {
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << text;
  }
  ~MemoryFile() { close(descriptor); }

  StringRef getPath() const { return path; }
  std::string read() const {
    auto buffer = llvm::MemoryBuffer::getFile(path);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

private:
  int descriptor;
  std::string path;
};

struct Invocation {
  int exitCode;
  std::string output, log;
  /// Why the tool did not start, or the signal that ended it.
  std::string ending;

  bool succeeded() const { return exitCode == 0; }
  bool timedOut() const { return StringRef(ending).contains("timed out"); }
  bool crashed() const;
  std::string getError() const;
};

class ToolRunner : public PassRunner {
public:
  ToolRunner(MLIRContext &context, StringRef tool)
      : context(context), tool(tool) {}

  llvm::Error resolve(PassCall &call) override;
  PassRun run(StringRef ir, const PassCall &call, double patience) override;

private:
  Invocation invoke(StringRef ir, ArrayRef<StringRef> flags = {},
                    double seconds = 60);
  llvm::Expected<Module> read(StringRef ir);

  MLIRContext &context;
  StringRef tool;
};
} // namespace

bool Invocation::crashed() const {
  static const llvm::Regex marks("ERROR: [A-Za-z]+Sanitizer|runtime error: |"
                                 "LLVM ERROR: |PLEASE submit a bug report");
  return !succeeded() && (exitCode != 1 || marks.match(log));
}

/// The first error, as the built-in passes would word it.
std::string Invocation::getError() const {
  static const llvm::Regex error("(:([0-9]+):[0-9]+: )?error: (.*)",
                                 llvm::Regex::Newline);
  SmallVector<StringRef> parts;
  if (!error.match(log, &parts))
    return StringRef(log.empty() ? ending : log).split('\n').first.str();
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
  std::string ending = crash.ending.empty()
                           ? "exit code " + std::to_string(crash.exitCode)
                           : StringRef(crash.ending).split(" (").first.str();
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
  MemoryFile input(ir), output, log;
  Invocation result{-1};
  llvm::sys::ProcessInfo process = llvm::sys::ExecuteNoWait(
      tool, arguments, std::nullopt,
      {input.getPath(), output.getPath(), log.getPath()},
      /*MemoryLimit=*/0, &result.ending);
  if (process.Pid == llvm::sys::ProcessInfo::InvalidPid)
    return result;
  // Ends a hanging tool even if this worker is killed while it waits.
  auto spare = static_cast<rlim_t>(2 * seconds);
  rlimit limit{spare, spare};
  prlimit(process.Pid, RLIMIT_CPU, &limit, nullptr);
  result.exitCode =
      llvm::sys::Wait(process, static_cast<unsigned>(seconds), &result.ending)
          .ReturnCode;
  result.output = output.read();
  result.log = log.read();
  return result;
}

/// Fails if the tool itself cannot parse `ir`. Null if only this MLIR cannot.
llvm::Expected<Module> ToolRunner::read(StringRef ir) {
  if (auto module = llvm::expectedToOptional(parseModule(ir, context)))
    return std::move(*module);
  Invocation generic = invoke(ir, {"--mlir-print-op-generic"});
  if (!generic.succeeded() || generic.output.empty())
    return makeError(generic.getError());
  return llvm::expectedToOptional(parseModule(generic.output, context))
      .value_or(Module());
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
    return makeError("unknown pass '" + call.name + "'");
  // A pass may well fail on an empty module; only a refused pipeline counts.
  if (trial.exitCode == -1 || misplaced.match(trial.log) ||
      StringRef(trial.log).contains("failed to add `") ||
      (!trial.succeeded() && !invoke("").succeeded()))
    return makeError("cannot run '" + call.str() + "': " + trial.getError());
  return llvm::Error::success();
}

PassRun ToolRunner::run(StringRef ir, const PassCall &call, double patience) {
  PassRun run;
  auto fail = [&](Verdict verdict) {
    run.failure = std::move(verdict);
    return std::move(run);
  };
  if (llvm::Error error = read(ir).moveInto(run.input))
    return fail({Kind::BadInput, "", llvm::toString(std::move(error))});

  // The tool's time is taken by the clock, and covers its start and, after a
  // crash, its symbolizer.
  constexpr double overheadSeconds = 5;
  double limit =
      run.input ? getTimeLimit(*run.input, call, patience) : patience;
  std::string pipeline = getPipelineFlag(call);
  Invocation result = invoke(ir, {pipeline}, limit + overheadSeconds);
  if (result.timedOut())
    return fail(describeHang(limit, patience, /*outOfMemory=*/false, {}));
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

  if (StringRef(result.output).trim().empty())
    return fail({Kind::Unchecked, "", "The tool printed no IR."});
  if (llvm::Error error = read(result.output).moveInto(run.output))
    return fail(describeInvalidIR("does not parse back: " +
                                  llvm::toString(std::move(error))));
  run.outputText = std::move(result.output);
  return run;
}

std::unique_ptr<PassRunner> loopfuzz::makeToolRunner(MLIRContext &context,
                                                     StringRef tool) {
  return std::make_unique<ToolRunner>(context, tool);
}
