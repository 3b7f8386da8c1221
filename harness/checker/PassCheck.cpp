#include "harness/checker/PassCheck.h"

#include "harness/sandbox/Trap.h"
#include "versions/Api.h"

using namespace mlir;
using namespace loopfuzz;

static std::unique_ptr<PassRunner> makeRunner(Worker &worker, StringRef tool,
                                              RunOptions options) {
  return tool.empty() ? makeBuiltinRunner(worker, options)
                      : makeToolRunner(worker, tool, options);
}

static bool holdsAnchor(Operation *op, ArrayRef<std::string> nesting) {
  if (nesting.empty())
    return true;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if ((nesting.front() == "any" ||
           inner.getName().getStringRef() == nesting.front()) &&
          holdsAnchor(&inner, nesting.drop_front()))
        return true;
  return false;
}

static bool changesIR(const PassRun &run) {
  if (run.failure)
    return run.failure->kind == Kind::InvalidIR;
  if (!run.input.module || !run.output.module)
    return StringRef(*run.input.text).trim() !=
           StringRef(*run.output.text).trim();
  return !isSameIR(*run.input.module, *run.output.module);
}

/// The verdict on a run that leaves the oracles nothing to judge.
static std::optional<Verdict> findObstacle(const PassRun &run,
                                           const PassCall &call) {
  if (run.failure)
    return run.failure;
  if (!run.input.module || !run.output.module)
    return Verdict{Kind::Unchecked, "",
                   "The built-in MLIR cannot read the tool's IR, so nothing "
                   "was compared."};
  if (!holdsAnchor(*run.input.module, call.nesting))
    return Verdict{Kind::Unchecked, "",
                   "The pass ran on nothing: the module holds no " +
                       llvm::join(call.nesting, " with a ") + "."};
  return std::nullopt;
}

/// `given` says which of their needs are met.
static Verdict askOracles(ArrayRef<const Oracle *> oracles, Oracle::Needs given,
                          const Transformation &transformation) {
  Verdict verdict{given.change ? Kind::Clean : Kind::Unchanged};
  for (const Oracle *oracle : oracles) {
    if (!oracle->needs.areMetBy(given))
      continue;
    verdict = oracle->check(transformation).value_or(verdict);
    if (isFinding(verdict.kind))
      break;
  }
  return verdict;
}

/// Runs one pass and asks the oracles. IR without a text stays in memory: the
/// pass's output takes the place of `ir`.
static Outcome checkPass(Worker &worker, IR &ir, const PassCall &call,
                         StringRef tool, const Request &request) {
  std::unique_ptr<PassRunner> runner = makeRunner(worker, tool, request.run);
  PassRun run = runner->run(std::move(ir), call);
  bool changed = changesIR(run);
  std::string inputText = run.input.text.value_or(""),
              outputText = run.output.text.value_or("");

  std::optional<Verdict> verdict = findObstacle(run, call);
  if (!verdict) {
    auto runAgain = [&](StringRef text, Setup setup) {
      auto other = makeRunner(worker, tool, {request.run.baseTimeLimit, setup});
      PassRun again = other->run({nullptr, text.str()}, call);
      return again.failure ? std::nullopt : again.output.text;
    };
    auto runOn = [&](StringRef text) {
      return runAgain(text, request.run.setup);
    };
    auto runBare = [&] { runAgain(inputText, Setup::Bare); };
    Oracle::Needs given{.text = run.input.text.has_value(),
                        .change = changed || request.effort != Effort::Quick,
                        .builtinPass = tool.empty()};
    verdict =
        askOracles(request.oracles, given,
                   {call, *run.input.module, *run.output.module, request.effort,
                    inputText, outputText, runOn, runBare});
  }
  ir = run.input.text ? IR() : std::move(run.output);
  return {*verdict, {"", {call}}, outputText, changed, std::move(run.coverage)};
}

Outcome loopfuzz::checkText(Worker &worker, const std::string &ir,
                            const PassCall &call, const std::string &tool,
                            const Request &request) {
  IR input{nullptr, ir};
  return checkPass(worker, input, call, tool, request);
}

Outcome loopfuzz::checkDraft(Worker &worker, Draft draft,
                             const Request &request) {
  IR ir{std::move(draft.module)};
  return checkInTurn(draft.pipeline, [&](const PassCall &call) {
    notePass(call.name);
    return checkPass(worker, ir, call, /*tool=*/"", request);
  });
}

/// Only a pass knows its options, so the test for a wrong separator is whether
/// it takes them with spaces.
static std::optional<Refusal> resolveCall(PassRunner &runner, PassCall &call) {
  std::optional<Refusal> refusal;
  if (llvm::Error error = runner.resolve(call))
    refusal = Refusal::take(std::move(error));
  // A text option swallows `a=x,b=2` whole, so even an accepted call is tried.
  PassCall spaced = separateOptions(call, /*beforeFlags=*/refusal.has_value());
  if (spaced.options != call.options &&
      !llvm::errorToBool(runner.resolve(spaced)))
    return Refusal{Problem::PassOptions,
                   "cannot run '" + PassCall{call.name, call.options}.str() +
                       "': a pass's options are separated by spaces, not by "
                       "commas or semicolons: write '" +
                       PassCall{call.name, spaced.options}.str() + "'"};
  // MLIR's error for this cause is empty.
  if (refusal && StringRef(refusal->message).ends_with("': "))
    return Refusal{Problem::PassOptions,
                   refusal->message +
                       "an option has a value that it does not take; options "
                       "are written as in 'pass{size=4 list=1,2 flag}'"};
  return refusal;
}

Resolution loopfuzz::resolvePipeline(Worker &worker, const Pipeline &pipeline,
                                     const std::string &tool) {
  Resolution resolution{pipeline};
  std::unique_ptr<PassRunner> runner = makeRunner(worker, tool, {});
  for (PassCall &call : resolution.pipeline)
    if (!resolution.refusal)
      resolution.refusal = resolveCall(*runner, call);
  return resolution;
}
