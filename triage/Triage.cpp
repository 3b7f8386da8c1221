#include "triage/Triage.h"

#include "builds/BuildPair.h"
#include "catalog/Catalog.h"
#include "minimizer/Minimizer.h"
#include "minimizer/reductions/Editing.h"
#include "triage/NeededDialect.h"
#include "triage/signatures/Effect.h"
#include "triage/signatures/Signature.h"

using namespace mlir;
using namespace loopfuzz;

/// Gives each result a user that no pass knows, so that none is dead.
static std::string keepAlive(Worker &worker, const std::string &ir) {
  Module module = worker.parse(ir);
  if (!module)
    return ir;
  OpBuilder builder(&worker.getContext());
  for (Operation *op : listOps(*module))
    if (op->getNumResults() > 0 && op->use_empty()) {
      builder.setInsertionPointAfter(op);
      builder.create(OperationState(op->getLoc(), "loopfuzz.use",
                                    op->getResults(), TypeRange()));
    }
  return printModule(*module);
}

static Outcome foldAlone(Checker &checker, const Outcome &failure) {
  StringRef folder = getFoldingPass().name;
  if (failure.getPass() == folder)
    return failure;
  Case folding{failure.blamed.ir, {{folder.str()}}};
  // Some passes fold dead ops, which this one would erase unseen.
  if (failure.kind == Kind::InvalidIR)
    folding.ir =
        checker.getSandbox().call(keepAlive, folding.ir).value_or(folding.ir);
  // The check for determinism alone would set the pass up two dozen times.
  return checker.check(folding, Request().lookingFor(failure.kind));
}

/// The cheapest check that still shows the failure.
static Request chooseRequest(Checker &checker, const Outcome &confirmed) {
  Request quick = Request::quick().lookingFor(confirmed.kind);
  // These two show by chance in a quick check.
  if (confirmed.kind == Kind::Nondeterministic ||
      confirmed.kind == Kind::MissedRaise)
    quick.effort = Effort::Thorough;
  Request thorough = Request().lookingFor(confirmed.kind);
  // Most crashes show without an oracle.
  Request first =
      confirmed.kind == Kind::Crash ? quick.withoutOracles() : quick;
  for (const Request &request : {first, quick, thorough.with(quick.effort)})
    if (checker.check(confirmed.blamed, request).failsLike(confirmed))
      return request;
  return thorough;
}

/// Whether a miscompile has lost a flag, and now needs other arguments. The
/// default mode of a pass often has a fault of its own.
static bool switchesFault(const Outcome &from, const Outcome &to) {
  auto countFlags = [](const Outcome &outcome) {
    return llvm::count_if(
        outcome.blamed.pipeline.front().options, [](StringRef option) {
          return option.ends_with("=true") || !option.contains('=');
        });
  };
  auto getArguments = [](const Outcome &outcome) {
    return StringRef(outcome.detail).split('\n').second;
  };
  return countFlags(to) < countFlags(from) &&
         getArguments(to) != getArguments(from);
}

static llvm::Expected<Finding>
reduce(Checker &checker, const Outcome &confirmed, std::chrono::seconds budget,
       function_ref<void(const Case &, unsigned ops)> onProgress,
       BuildPair *builds, bool onlyToSign = false) {
  Request request = chooseRequest(checker, confirmed);
  if (onlyToSign)
    request.effort = Effort::Thorough;
  // A miscompile shows only on a defined input anyway.
  std::optional<Effort> definedAt;
  for (Effort effort : {Effort::Quick, Effort::Thorough})
    if (!definedAt && confirmed.kind != Kind::Miscompile &&
        checker.isDefined(confirmed.blamed.ir, effort))
      definedAt = effort;

  // Making a loop's bounds unknown lets it be empty, which many passes get
  // wrong. That fault would take the place of every other one of its pass.
  bool isMiscompile = confirmed.kind == Kind::Miscompile;
  bool mayNeedEmptyLoop =
      isMiscompile && needsEmptyLoop(checker, confirmed, Effort::Thorough);
  Outcome current = confirmed;
  auto isInteresting = [&](const Case &candidate) {
    if (definedAt && !checker.isDefined(candidate.ir, *definedAt))
      return false;
    Outcome outcome = checker.check(candidate, request);
    bool isPlainer = onlyToSign && outcome.symptom == plainestSymptom &&
                     mayShareCause(outcome, confirmed);
    if (outcome.kind != confirmed.kind ||
        (outcome.symptom != current.symptom && !isPlainer) ||
        (isMiscompile && switchesFault(current, outcome)) ||
        (builds && !builds->passesOnOther(outcome, request)))
      return false;
    bool needsEmpty =
        isMiscompile && needsEmptyLoop(checker, outcome, request.effort);
    if (needsEmpty && !mayNeedEmptyLoop)
      return false;
    mayNeedEmptyLoop = needsEmpty;
    current = std::move(outcome);
    return true;
  };
  std::vector<Minimizer::Result> steps;
  auto record = [&](const Case &smaller, unsigned ops) {
    steps.push_back({smaller, ops});
    if (onProgress)
      onProgress(smaller, ops);
  };
  Minimizer minimizer{checker.getSandbox(), isInteresting, record, budget};
  llvm::Expected<Minimizer::Result> result =
      minimizer.minimize(confirmed.blamed);
  // Quick checks try few arguments, so they turn down some edits by bad luck.
  // By now the case is small enough to afford the rest.
  if (result && isMiscompile && request.effort == Effort::Quick) {
    request.effort = Effort::Thorough;
    result = minimizer.minimize(result->smallest);
  }
  if (!result)
    return result.takeError();

  // The search has a shorter time limit than a confirmation, so it can go too
  // far: to a case that is only slow, say. Then step back, further each time.
  Finding finding{confirmed, "",
                  steps.empty() ? result->ops : steps.front().ops};
  for (size_t back = 1; back <= steps.size(); back *= 3) {
    const Minimizer::Result &step = steps[steps.size() - back];
    Outcome again = checker.confirm(step.smallest);
    if (mayShareCause(again, confirmed) &&
        (!builds || builds->failsOnlyHere(again))) {
      finding = {std::move(again), "", step.ops};
      break;
    }
  }
  finding.signature = computeSignature(checker, finding.outcome);
  return finding;
}

llvm::Expected<Finding> loopfuzz::reduceFinding(
    Checker &checker, const Outcome &confirmed, std::chrono::seconds budget,
    function_ref<void(const Case &, unsigned ops)> onProgress,
    BuildPair *builds) {
  llvm::Expected<Finding> finding =
      reduce(checker, confirmed, budget, onProgress, builds);
  if (!finding)
    return finding;
  finding->outcome.blamed = loadNeededDialect(checker, finding->outcome);
  if (confirmed.kind != Kind::Miscompile && confirmed.kind != Kind::InvalidIR)
    return finding;

  // Many passes run the folders. If folding alone fails in the same way, the
  // fault is there, and has one signature through whichever pass it is met.
  Outcome folded = foldAlone(checker, finding->outcome);
  bool inFolders = mayShareCause(folded, finding->outcome) &&
                   (!builds || builds->failsOnlyHere(folded));
  if (confirmed.kind == Kind::InvalidIR) {
    if (inFolders)
      finding->signature = computeSignature(checker, folded);
    return finding;
  }
  // Free of its symptom, a miscompile reduces further, to what its cause needs.
  // That could turn it into another fault, so what is clear already stays.
  StringRef symptom = finding->outcome.symptom;
  bool isClear = symptom == plainestSymptom || pointsToItsCause(symptom) ||
                 StringRef(finding->signature).contains(effects::emptyLoop) ||
                 StringRef(finding->signature).contains(effects::speculated);
  if (!isClear || (inFolders && confirmed.getPass() != folded.getPass()))
    finding->signature =
        llvm::cantFail(reduce(checker, inFolders ? folded : finding->outcome,
                              budget, /*onProgress=*/nullptr, builds,
                              /*onlyToSign=*/true))
            .signature;
  return finding;
}
