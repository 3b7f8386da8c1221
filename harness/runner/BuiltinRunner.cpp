#include "harness/runner/PassRunner.h"

#include "harness/Error.h"
#include "harness/oracles/Oracle.h"
#include "harness/sandbox/Counters.h"
#include "harness/sandbox/Trap.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/BuryPointer.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
class BuiltinRunner : public PassRunner {
public:
  BuiltinRunner(MLIRContext &context, bool fuzzing)
      : context(context), fuzzing(fuzzing) {}

  llvm::Error resolve(PassCall &call) override;
  PassRun run(StringRef ir, const PassCall &call, double patience) override;
  void runInNewContext(StringRef ir, const PassCall &call,
                       double patience) override;
  /// `ir` is the module's text. Without one the output is not printed either,
  /// and a failed assertion is survived.
  PassRun transform(Module module, std::optional<StringRef> ir,
                    const PassCall &call, double patience);

private:
  llvm::Expected<std::shared_ptr<PassManager>> getManager(const PassCall &call);

  MLIRContext &context;
  bool fuzzing;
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

/// Setting up a pass can cost more than running it: canonicalize collects the
/// patterns of every dialect.
static auto &managers = *new llvm::StringMap<std::shared_ptr<PassManager>>;

static llvm::Error addPass(OpPassManager &manager, const PassCall &call) {
  if (!PassInfo::lookup(call.name) && !PassPipelineInfo::lookup(call.name))
    return makeError("unknown pass '" + call.name + "'");
  std::string errors;
  llvm::raw_string_ostream os(errors);
  if (succeeded(parsePassPipeline(call.str(), manager, os)))
    return llvm::Error::success();
  return makeError("cannot run '" + call.str() +
                   "': " + StringRef(errors).split('\n').first);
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
  if (auto cached = managers.lookup(key); fuzzing && cached)
    return cached;

  auto manager = std::make_shared<PassManager>(
      &context, ModuleOp::getOperationName(), OpPassManager::Nesting::Implicit);
  manager->enableVerifier(false);
  if (llvm::Error error = addPass(*manager, call))
    return error;
  if (managers.size() == maxCached)
    managers.clear();
  if (fuzzing)
    managers[key] = manager;
  return manager;
}

static PassRun refuse(llvm::Error error) {
  return {Verdict{Kind::BadInput, "", llvm::toString(std::move(error))}};
}

PassRun BuiltinRunner::transform(Module module, std::optional<StringRef> ir,
                                 const PassCall &call, double patience) {
  std::shared_ptr<PassManager> manager;
  if (llvm::Error error = getManager(call).moveInto(manager))
    return refuse(std::move(error));
  // The pass gets the original, whose use lists are in mlir-opt's order.
  PassRun run{std::nullopt, module->clone(), std::move(module)};

  FirstError error(&context);
  if (fuzzing)
    clearCounters();
  enterPhase(Phase::Pass, getTimeLimit(*run.input, call, patience));
  bool declined = false, crashed = false;
  auto runPass = [&] { declined = failed(manager->run(*run.output)); };
  if (ir)
    runPass();
  else
    crashed = !surviveAssertion(runPass);
  if (fuzzing)
    collectCounters(run.counters);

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
    run.failure = checkVerifies(*run.output);
  }
  if (ir && !run.failure) {
    run.outputText = printModule(*run.output);
    if (StringRef(run.outputText).trim() != ir->trim())
      run.failure = checkParsesBack(run.outputText, context);
  }
  // Broken IR may not survive its own destructor.
  if (run.failure)
    run.output.release();
  enterPhase(Phase::Harness, harnessSeconds);
  return run;
}

PassRun BuiltinRunner::run(StringRef ir, const PassCall &call,
                           double patience) {
  enterPhase(Phase::ReadingInput, harnessSeconds);
  llvm::Expected<Module> module = parseExactly(ir, context);
  enterPhase(Phase::Harness, harnessSeconds);
  if (!module)
    return refuse(module.takeError());
  return transform(std::move(*module), ir, call, patience);
}

void BuiltinRunner::runInNewContext(StringRef ir, const PassCall &call,
                                    double patience) {
  std::unique_ptr<MLIRContext> bare = makeBareContext();
  // Loading its dialects counts as the pass's time.
  BuiltinRunner(*bare, /*fuzzing=*/false).run(ir, call, patience + 1);
}

PassRun loopfuzz::runUnprinted(Module module, const PassCall &call,
                               double patience) {
  BuiltinRunner runner(*module->getContext(), /*fuzzing=*/true);
  return runner.transform(std::move(module), std::nullopt, call, patience);
}

bool loopfuzz::isInstrumented(const PassCall &call) {
  OpPassManager manager(OpPassManager::Nesting::Implicit);
  if (llvm::errorToBool(addPass(manager, {call.name, call.options})))
    return false;
  // Code under test has counters, and a pass's name is its own file's code.
  return llvm::all_of(manager.getPasses(), [](const Pass &pass) {
    std::string hits;
    clearCounters();
    (void)pass.getArgument();
    collectCounters(hits);
    return !hits.empty();
  });
}

std::unique_ptr<PassRunner> loopfuzz::makeBuiltinRunner(MLIRContext &context,
                                                        bool fuzzing) {
  return std::make_unique<BuiltinRunner>(context, fuzzing);
}
