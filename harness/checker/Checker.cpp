#include "harness/checker/Checker.h"

#include "catalog/Catalog.h"
#include "versions/Respelling.h"

using namespace mlir;
using namespace loopfuzz;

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

Verdict Checker::describeDeath(Phase phase, StringRef pass,
                               const Request &request) const {
  const Death &death = sandbox.getDeath();
  if (phase == Phase::Harness)
    return describeOwnCrash();

  bool outOfMemory = death.cause == Death::Cause::Memory;
  bool exhausted = outOfMemory || death.cause == Death::Cause::Time;
  Verdict verdict =
      exhausted ? describeHang(death.seconds, request.run.baseTimeLimit,
                               outOfMemory, symbolize(death.stack.get()))
                : describeCrashOf(death);
  if (phase == Phase::Pass && isAboutUnloadedDialect(death.message)) {
    verdict.symptom = pass.str() + " uses a dialect that it does not load";
    verdict.detail.insert(
        0, "getDependentDialects lacks the dialect of this op:\n");
  }
  if (phase == Phase::ReadingInput)
    return {Kind::BadInput, verdict.symptom,
            "MLIR fails while it reads the input, before any pass runs:\n" +
                verdict.detail};
  if (phase == Phase::ReadingOutput && !exhausted) {
    // A dangling or null value is the pass's doing, wherever it is met first.
    if (death.cause == Death::Cause::Fault ||
        StringRef(death.summary).contains("null") ||
        StringRef(death.summary).contains("non-existent"))
      verdict.symptom = pass.str() + " leaves IR that crashes the verifier";
    // The stack is the verifier's, and says nothing of the pass.
    verdict.site = {};
    verdict.detail.insert(0, "While checking the pass's output:\n");
  }
  return verdict;
}

llvm::Error Checker::resolve(Pipeline &pipeline) {
  std::optional<Resolution> resolution =
      sandbox.call(resolvePipeline, pipeline, tool);
  if (!resolution)
    return makeError("cannot set up '" + printPipeline(pipeline) +
                         "': " + sandbox.getDeath().message,
                     Problem::PassSetup);
  if (resolution->refusal)
    return resolution->refusal->toError();
  pipeline = std::move(resolution->pipeline);
  return llvm::Error::success();
}

/// `step` has one pass.
Outcome Checker::checkAsSpelled(const Case &step, const Request &request) {
  const PassCall &call = step.pipeline.front();
  std::optional<Outcome> outcome =
      sandbox.call(checkText, step.ir, call, tool, request);
  if (!outcome)
    return {describeDeath(sandbox.getDeath().phase, call.name, request), step};
  outcome->blamed = step;
  return std::move(*outcome);
}

/// The blamed case is then in the spelling that this MLIR, or the tool, reads.
Outcome Checker::checkInAnySpelling(const Case &step, const Request &request) {
  Outcome outcome = checkAsSpelled(step, request);
  if (outcome.kind == Kind::BadInput)
    tryOtherSpellings(step.ir, outcome.detail, [&](const std::string &text) {
      Outcome other = checkAsSpelled({text, step.pipeline}, request);
      if (other.kind == Kind::BadInput)
        return other.detail;
      outcome = std::move(other);
      return std::string();
    });
  return outcome;
}

Outcome Checker::check(const Case &subject, const Request &request) {
  if (subject.pipeline.empty())
    return {{Kind::BadInput, "", "there is no pipeline"}, subject};
  std::optional<std::string> ir = subject.ir;
  Outcome worst = checkInTurn(
      subject.pipeline, [&](const PassCall &call) -> std::optional<Outcome> {
        if (!ir)
          return std::nullopt;
        Outcome step = checkInAnySpelling({std::move(*ir), {call}}, request);
        ir = step.output.empty() ? std::nullopt : std::optional(step.output);
        return step;
      });
  // What a survived crash left behind can make a sound pass crash.
  if (worst.kind == Kind::Crash && std::exchange(hasSurvivedCrash, false)) {
    sandbox.stopWorker();
    return check(subject, request);
  }
  return worst;
}

/// There is no `outcome` if the worker died.
Outcome Checker::explainScreening(std::optional<Outcome> outcome,
                                  const Request &request) {
  const Death &death = sandbox.getDeath();
  if (!outcome)
    return {describeDeath(death.phase, death.pass, request),
            {"", {{death.pass}}}};
  if (outcome->kind == Kind::Crash) {
    static_cast<Verdict &>(*outcome) =
        describeDeath(Phase::Pass, death.pass, request);
    hasSurvivedCrash = true;
  }
  return std::move(*outcome);
}

Outcome Checker::confirm(const Case &subject) {
  sandbox.stopWorker();
  return check(subject, Request());
}

bool Checker::isInstrumented(const PassCall &call) {
  auto job = [](Worker &, const PassCall &call) {
    return loopfuzz::isInstrumented(call);
  };
  return sandbox.call(+job, call).value_or(false);
}

static bool hasDefinedRun(Worker &worker, const std::string &ir,
                          Effort effort) {
  Module module = worker.parse(ir);
  if (!module)
    return false;
  Comparison comparison = checkDefined(*module, effort);
  return comparison.result == Comparison::Result::Refines ||
         comparison.symptom == withStrayAttribute;
}

bool Checker::isDefined(StringRef ir, Effort effort) {
  return sandbox.call(hasDefinedRun, ir.str(), effort).value_or(false);
}
