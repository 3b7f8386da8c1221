#include "harness/Checker.h"

#include "harness/Error.h"
#include "harness/catalog/Catalog.h"
#include "harness/oracles/Oracle.h"
#include "harness/runner/PassRunner.h"
#include "harness/versions/Respelling.h"
#include "mlir/IR/OperationSupport.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace loopfuzz;

//===----------------------------------------------------------------------===//
// In the worker
//===----------------------------------------------------------------------===//

namespace {
struct OracleEntry {
  Kind kind;
  Oracle oracle;
  /// Whether it does without the texts and `runPassOn`, and so can judge every
  /// execution of fuzzing. The others judge those that are written down.
  bool screens = false;
};
} // namespace

/// In the order in which their findings matter.
static constexpr OracleEntry oracles[] = {
    {Kind::Miscompile, checkRefinement, /*screens=*/true},
    {Kind::MissedRaise, checkRaising},
    {Kind::Nondeterministic, checkDeterminism},
    {Kind::Crash, checkDialects}};

static std::unique_ptr<PassRunner> makeRunner(MLIRContext &context,
                                              StringRef tool, bool fuzzing) {
  return tool.empty() ? makeBuiltinRunner(context, fuzzing)
                      : makeToolRunner(context, tool);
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

/// There is no `runner` for a case that is only screened.
static Verdict judge(const PassRun &run, StringRef ir, const PassCall &call,
                     bool changed, PassRunner *runner, const Rigor &rigor) {
  if (run.failure)
    return *run.failure;
  if (!run.input || !run.output)
    return {Kind::Unchecked, "",
            "The built-in MLIR cannot read the tool's IR, so nothing was "
            "compared."};
  if (!holdsAnchor(*run.input, call.nesting))
    return {Kind::Unchecked, "",
            "The pass ran on nothing: the module holds no " +
                llvm::join(call.nesting, " with a ") + "."};

  auto runPassOn = [&](StringRef other) -> std::optional<std::string> {
    PassRun again = runner->run(other, call, rigor.patience);
    return again.failure ? std::nullopt : std::optional(again.outputText);
  };
  auto runInNewContext = [&] {
    // That costs as much as twenty executions.
    constexpr unsigned fuzzingSampling = 4;
    if (!rigor.fuzzing || llvm::xxh3_64bits(ir) % fuzzingSampling == 0)
      runner->runInNewContext(ir, call, rigor.patience);
  };
  Transformation transformation{call,      *run.input,     *run.output,
                                ir,        run.outputText, rigor.effort,
                                runPassOn, runInNewContext};
  bool trivial = !changed && rigor.effort == Effort::Quick;
  Verdict worst{trivial ? Kind::Unchanged : Kind::Clean};
  for (auto [kind, oracle, screens] : oracles) {
    if (rigor.only.value_or(kind) != kind || (!runner && !screens) ||
        (trivial && kind != Kind::MissedRaise))
      continue;
    worst = oracle(transformation).value_or(worst);
    if (isFinding(worst.kind))
      break;
  }
  return worst;
}

/// All but the blamed IR, which the parent has or does without.
static Message toMessage(const Outcome &outcome) {
  return {pack(outcome.kind),
          outcome.symptom,
          outcome.detail,
          outcome.output,
          pack(outcome.changed),
          outcome.counters,
          pack(outcome.lastPassOffset),
          outcome.getPass().str(),
          pack(outcome.excuses)};
}

static Outcome toOutcome(Message parts) {
  return {{unpack<Kind>(parts[0]), std::move(parts[1]), std::move(parts[2]),
           unpack<RuleSet>(parts[8])},
          {"", {{std::move(parts[7])}}},
          std::move(parts[3]),
          unpack<bool>(parts[4]),
          std::move(parts[5]),
          unpack<size_t>(parts[6])};
}

/// Adds what came of a pipeline's next pass. Returns whether another may run.
static bool append(Outcome &worst, Outcome step) {
  worst.output = std::move(step.output);
  worst.changed = step.changed;
  worst.lastPassOffset = worst.counters.size();
  worst.counters += step.counters;
  step.excuses.add(worst.excuses);
  worst.excuses = step.excuses;
  if (step.kind >= worst.kind) {
    worst.blamed = std::move(step.blamed);
    static_cast<Verdict &>(worst) = std::move(step);
  }
  return worst.kind < Kind::Declined;
}

static Message checkPassJob(MLIRContext &context, const Message &request) {
  const std::string &ir = request[0];
  PassCall call = llvm::cantFail(parsePipeline(request[1])).front();
  auto rigor = unpack<Rigor>(request[2]);
  std::unique_ptr<MLIRContext> bare = rigor.bare ? makeBareContext() : nullptr;
  auto runner = makeRunner(bare ? *bare : context, request[3], rigor.fuzzing);

  PassRun run = runner->run(ir, call, rigor.patience);
  bool changed = run.failure
                     ? run.failure->kind == Kind::InvalidIR
                     : StringRef(run.outputText).trim() != StringRef(ir).trim();
  return toMessage({judge(run, ir, call, changed, runner.get(), rigor),
                    {},
                    run.outputText,
                    changed,
                    run.counters});
}

static Message screenJob(MLIRContext &context, const Message &request) {
  notePass("");
  Draft draft = unpack<Drafter>(request.back())(context, request);
  Rigor rigor = Rigor::forFuzzing();
  Outcome worst{{Kind::Unchanged}};
  for (const PassCall &call : draft.pipeline) {
    notePass(call.name);
    PassRun run = runUnprinted(std::move(draft.module), call, rigor.patience);
    bool changed = run.failure ? run.failure->kind == Kind::InvalidIR
                               : !OperationEquivalence::isEquivalentTo(
                                     *run.input, *run.output,
                                     OperationEquivalence::IgnoreLocations);
    if (!append(worst, {judge(run, "", call, changed, nullptr, rigor),
                        {"", {call}},
                        "",
                        changed,
                        std::move(run.counters)}))
      break;
    draft.module = std::move(run.output);
  }
  return toMessage(worst);
}

/// Why the runner cannot run a call, or nothing. Only a pass knows its options,
/// so the test for a wrong separator is whether it takes them with spaces.
static std::string resolveCall(PassRunner &runner, PassCall &call) {
  std::string error = llvm::toString(runner.resolve(call));
  // A text option swallows `a=x,b=2` whole, so even an accepted call is tried.
  PassCall spaced = separateOptions(call, /*beforeFlags=*/!error.empty());
  if (spaced.options != call.options &&
      !llvm::errorToBool(runner.resolve(spaced)))
    return "cannot run '" + PassCall{call.name, call.options}.str() +
           "': a pass's options are separated by spaces, not by commas or "
           "semicolons: write '" +
           PassCall{call.name, spaced.options}.str() + "'";
  // MLIR's error for this cause is empty.
  if (StringRef(error).ends_with("': "))
    error += "an option has a value that it does not take; options are written "
             "as in 'pass{size=4 list=1,2 flag}'";
  return error;
}

/// Replies with the pipeline, and with an error if there is one.
static Message resolveJob(MLIRContext &context, const Message &request) {
  Pipeline pipeline = llvm::cantFail(parsePipeline(request[0]));
  auto runner = makeRunner(context, request[1], /*fuzzing=*/false);
  for (PassCall &call : pipeline)
    if (std::string error = resolveCall(*runner, call); !error.empty())
      return {request[0], error};
  return {printPipeline(pipeline)};
}

static Message isInstrumentedJob(MLIRContext &, const Message &request) {
  return {
      pack(isInstrumented(llvm::cantFail(parsePipeline(request[0])).front()))};
}

static Message isDefinedJob(MLIRContext &context, const Message &request) {
  auto module = llvm::expectedToOptional(parseModule(request[0], context));
  if (!module)
    return {pack(false)};
  Comparison verdict = checkDefined(**module, unpack<Effort>(request[1]));
  return {pack(verdict.result == Comparison::Result::Refines ||
               verdict.symptom == withStrayAttribute)};
}

//===----------------------------------------------------------------------===//
// In the parent
//===----------------------------------------------------------------------===//

Checker::Checker(std::string tool) : tool(std::move(tool)) {
  // Once, and not again in each worker.
  (void)getCatalog();
}

static Verdict describeCrashOf(const Death &death) {
  Verdict verdict =
      describeCrash(death.cause == Death::Cause::Assertion, death.summary,
                    death.message, symbolize(death.stack.get()));
  if (death.freedAt.depth > 1)
    verdict.detail +=
        "Freed in:\n" + printStack(symbolize(death.freedAt.get()));
  return verdict;
}

Verdict Checker::describeOwnCrash() const {
  Verdict verdict = describeCrashOf(sandbox.getDeath());
  verdict.kind = Kind::Internal;
  return verdict;
}

Verdict Checker::describeDeath(const PassCall &call, const Rigor &rigor) const {
  const Death &death = sandbox.getDeath();
  if (death.phase == Phase::Harness)
    return describeOwnCrash();

  bool outOfMemory = death.cause == Death::Cause::Memory;
  bool exhausted = outOfMemory || death.cause == Death::Cause::Time;
  Verdict verdict =
      exhausted ? describeHang(death.seconds, rigor.patience, outOfMemory,
                               symbolize(death.stack.get()))
                : describeCrashOf(death);
  if (death.phase == Phase::Pass && isAboutUnloadedDialect(death.message)) {
    verdict.symptom = call.name + " uses a dialect that it does not load";
    verdict.detail.insert(
        0, "getDependentDialects lacks the dialect of this op:\n");
  }
  if (death.phase == Phase::ReadingInput)
    return {Kind::BadInput, verdict.symptom,
            "MLIR fails while it reads the input, before any pass runs:\n" +
                verdict.detail};
  if (death.phase == Phase::ReadingOutput && !exhausted) {
    // A dangling or null value is the pass's doing, wherever it is met first.
    if (death.cause == Death::Cause::Fault ||
        StringRef(death.summary).contains("null") ||
        StringRef(death.summary).contains("non-existent"))
      verdict.symptom = call.name + " leaves IR that crashes the verifier";
    verdict.detail.insert(0, "While checking the pass's output:\n");
  }
  return verdict;
}

llvm::Error Checker::resolve(Pipeline &pipeline) {
  std::optional<Message> reply =
      sandbox.run(resolveJob, {printPipeline(pipeline), tool});
  if (!reply)
    return makeError("cannot set up '" + printPipeline(pipeline) +
                     "': " + sandbox.getDeath().message);
  if (reply->size() > 1)
    return makeError(reply->back());
  return parsePipeline(reply->front()).moveInto(pipeline);
}

Outcome Checker::checkAsSpelled(const std::string &ir, const PassCall &call,
                                const Rigor &rigor) {
  Case blamed{ir, {call}};
  std::optional<Message> reply =
      sandbox.run(checkPassJob, {ir, printPipeline(call), pack(rigor), tool});
  if (!reply)
    return {describeDeath(call, rigor), std::move(blamed)};
  Outcome outcome = toOutcome(std::move(*reply));
  outcome.blamed = std::move(blamed);
  return outcome;
}

/// The blamed case is then in the spelling that this MLIR, or the tool, reads.
Outcome Checker::checkPass(const std::string &ir, const PassCall &call,
                           const Rigor &rigor) {
  Outcome outcome = checkAsSpelled(ir, call, rigor);
  if (outcome.kind == Kind::BadInput)
    tryOtherSpellings(ir, outcome.detail, [&](const std::string &text) {
      Outcome other = checkAsSpelled(text, call, rigor);
      if (other.kind == Kind::BadInput)
        return other.detail;
      outcome = std::move(other);
      return std::string();
    });
  return outcome;
}

Outcome Checker::check(const Case &subject, const Rigor &rigor) {
  if (subject.pipeline.empty())
    return {{Kind::BadInput, "", "there is no pipeline"}, subject};
  Outcome worst{{Kind::Unchanged}, {}, subject.ir};
  for (const PassCall &call : subject.pipeline) {
    Outcome step = checkPass(worst.output, call, rigor);
    if (!rigor.fuzzing)
      worst.steps.push_back({step, step.blamed});
    if (!append(worst, std::move(step)) || worst.output.empty())
      break;
  }
  if (!rigor.fuzzing)
    worst.unreached = ArrayRef(subject.pipeline).drop_front(worst.steps.size());
  // What a survived crash left behind can make a sound pass crash.
  if (worst.kind == Kind::Crash && std::exchange(hasSurvivedCrash, false)) {
    sandbox.stopWorker();
    return check(subject, rigor);
  }
  return worst;
}

Outcome Checker::screen(Drafter drafter, Message request) {
  request.push_back(pack(drafter));
  std::optional<Message> reply = sandbox.run(screenJob, request);
  if (!reply) {
    PassCall call{sandbox.getDeath().pass};
    return {describeDeath(call, Rigor::forFuzzing()), {"", {call}}};
  }
  Outcome outcome = toOutcome(std::move(*reply));
  if (outcome.kind == Kind::Crash) {
    static_cast<Verdict &>(outcome) = describeCrashOf(sandbox.getDeath());
    hasSurvivedCrash = true;
  }
  return outcome;
}

Outcome Checker::confirm(const Case &subject) {
  sandbox.stopWorker();
  return check(subject, Rigor::forConfirming());
}

bool Checker::isInstrumented(const PassCall &call) {
  std::optional<Message> reply =
      sandbox.run(isInstrumentedJob, {printPipeline(call)});
  return reply && unpack<bool>(reply->front());
}

bool Checker::isDefined(StringRef ir, Effort effort) {
  std::optional<Message> reply =
      sandbox.run(isDefinedJob, {ir.str(), pack(effort)});
  return reply && unpack<bool>(reply->front());
}
