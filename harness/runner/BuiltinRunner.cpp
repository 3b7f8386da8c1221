#include "harness/runner/PassRunner.h"

#include "harness/oracles/Oracle.h"
#include "harness/sandbox/Counters.h"
#include "harness/sandbox/Trap.h"
#include "support/Error.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/BuryPointer.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
struct PassManagers : llvm::StringMap<std::shared_ptr<PassManager>> {};

class BuiltinRunner : public PassRunner {
public:
  BuiltinRunner(Worker &worker, RunOptions options)
      : options(options),
        bareContext(options.setup == Setup::Bare ? makeBareContext() : nullptr),
        context(bareContext ? *bareContext : worker.getContext()),
        managers(worker.getCache<PassManagers>()) {}

  llvm::Error resolve(PassCall &call) override;
  PassRun run(IR input, const PassCall &call) override;

private:
  llvm::Expected<std::shared_ptr<PassManager>> getManager(const PassCall &call);
  llvm::Error read(IR &input);

  RunOptions options;
  std::unique_ptr<MLIRContext> bareContext;
  MLIRContext &context;
  PassManagers &managers;
};

/// Asks what only a pass manager is meant to ask.
struct Scheduling : Pass {
  static bool allows(const Pass &pass, RegisteredOperationName op) {
    bool (Pass::*canSchedule)(RegisteredOperationName) const =
        &Scheduling::canScheduleOn;
    return (pass.*canSchedule)(op);
  }
};
} // namespace

static llvm::Error addPass(OpPassManager &manager, const PassCall &call) {
  if (!PassInfo::lookup(call.name) && !PassPipelineInfo::lookup(call.name))
    return makeError("unknown pass '" + call.name + "'", Problem::UnknownPass);
  std::string errors;
  llvm::raw_string_ostream os(errors);
  if (succeeded(parsePassPipeline(call.str(), manager, os)))
    return llvm::Error::success();
  return makeError("cannot run '" + call.str() +
                       "': " + StringRef(errors).split('\n').first,
                   Problem::PassSetup);
}

llvm::Error BuiltinRunner::resolve(PassCall &call) {
  OpPassManager anywhere(OpPassManager::Nesting::Implicit);
  if (llvm::Error error = addPass(anywhere, {call.name, call.options}))
    return error;
  if (call.nesting.empty() && PassInfo::lookup(call.name)) {
    const Pass &pass = *anywhere.begin();
    if (!Scheduling::allows(
            pass, *RegisteredOperationName::lookup("builtin.module", &context)))
      call.nesting.push_back(pass.getOpName().value_or("func.func").str());
  }
  return getManager(call).takeError();
}

llvm::Expected<std::shared_ptr<PassManager>>
BuiltinRunner::getManager(const PassCall &call) {
  constexpr unsigned maxCached = 256;
  std::string key = call.str();
  bool reuses = options.setup == Setup::Reused;
  if (auto cached = managers.lookup(key); reuses && cached)
    return cached;

  auto manager = std::make_shared<PassManager>(
      &context, ModuleOp::getOperationName(), OpPassManager::Nesting::Implicit);
  manager->enableVerifier(false);
  if (llvm::Error error = addPass(*manager, call))
    return error;
  if (managers.size() == maxCached)
    managers.clear();
  if (reuses)
    managers[key] = manager;
  return manager;
}

llvm::Error BuiltinRunner::read(IR &input) {
  if (input.module)
    return llvm::Error::success();
  enterPhase(Phase::ReadingInput, harnessSeconds);
  llvm::Error error = parseExactly(*input.text, context).moveInto(input.module);
  enterPhase(Phase::Harness, harnessSeconds);
  return error;
}

PassRun BuiltinRunner::run(IR input, const PassCall &call) {
  std::shared_ptr<PassManager> manager;
  if (llvm::Error error = read(input))
    return {describeBadInput(std::move(error))};
  if (llvm::Error error = getManager(call).moveInto(manager))
    return {describeBadInput(std::move(error))};
  // The pass gets the original, whose use lists are in mlir-opt's order.
  PassRun run{std::nullopt,
              {input.module->clone(), std::move(input.text)},
              {std::move(input.module)}};
  ModuleOp output = *run.output.module;
  // In a bare context, loading its dialects counts as the pass's time.
  double timeLimit =
      getTimeLimit(output, call, options.baseTimeLimit + (bareContext ? 1 : 0));

  FirstError error(&context);
  if (options.collectsCoverage)
    clearCounters();
  enterPhase(Phase::Pass, timeLimit);
  bool declined = false, crashed = false;
  auto runPass = [&] { declined = failed(manager->run(output)); };
  if (run.input.text)
    runPass();
  else
    crashed = !surviveAssertion(runPass);
  if (options.collectsCoverage)
    run.coverage = collectCounters();

  enterPhase(Phase::ReadingOutput, harnessSeconds);
  if (crashed) {
    run.failure = {Kind::Crash};
    context.exitMultiThreadedExecution();
    managers.erase(call.str());
    // Stopped halfway, the pass can neither run again nor be destroyed.
    llvm::BuryPointer(std::make_unique<decltype(manager)>(manager));
  } else if (StringRef(error.getMessage()).starts_with("unable to schedule")) {
    run.failure = {Kind::BadInput, "", error.getMessage()};
  } else if (declined) {
    run.failure = {Kind::Declined, "", error.getLocatedMessage()};
  } else {
    run.failure = checkVerifies(output);
  }
  if (run.input.text && !run.failure) {
    StringRef printed = run.output.text.emplace(printModule(output));
    // The input's own text has just been parsed.
    if (printed.trim() != StringRef(*run.input.text).trim())
      run.failure = checkParsesBack(printed, context);
  }
  // Broken IR may not survive its own destructor.
  if (run.failure)
    run.output.module.release();
  enterPhase(Phase::Harness, harnessSeconds);
  return run;
}

bool loopfuzz::isInstrumented(const PassCall &call) {
  OpPassManager manager(OpPassManager::Nesting::Implicit);
  if (llvm::errorToBool(addPass(manager, {call.name, call.options})))
    return false;
  // Code under test has counters, and a pass's name is its own file's code.
  return llvm::all_of(manager.getPasses(), [](const Pass &pass) {
    clearCounters();
    (void)pass.getArgument();
    return !collectCounters().empty();
  });
}

std::unique_ptr<PassRunner> loopfuzz::makeBuiltinRunner(Worker &worker,
                                                        RunOptions options) {
  return std::make_unique<BuiltinRunner>(worker, options);
}
