#include "minimizer/Triage.h"

#include "harness/Context.h"
#include "harness/signatures/Effect.h"
#include "harness/signatures/Signature.h"
#include "minimizer/BuildPair.h"
#include "minimizer/Editing.h"
#include "minimizer/Loading.h"
#include "minimizer/Minimizer.h"

using namespace mlir;
using namespace loopfuzz;

/// Gives each result a user that no pass knows, so that none is dead.
static Message keepAliveJob(MLIRContext &context, const Message &request) {
  auto module = llvm::expectedToOptional(parseModule(request[0], context));
  if (!module)
    return request;
  OpBuilder builder(&context);
  for (Operation *op : listOps(**module))
    if (op->getNumResults() > 0 && op->use_empty()) {
      builder.setInsertionPointAfter(op);
      builder.create(OperationState(op->getLoc(), "loopfuzz.use",
                                    op->getResults(), TypeRange()));
    }
  return {printModule(**module)};
}

/// Some passes fold dead ops, which canonicalize would erase unseen.
static Outcome foldAlone(Checker &checker, const Outcome &failure) {
  if (failure.getPass() == "canonicalize")
    return failure;
  std::optional<Message> alive;
  if (failure.kind == Kind::InvalidIR)
    alive = checker.getSandbox().run(keepAliveJob, {failure.blamed.ir});
  // The check for determinism alone would set the pass up two dozen times.
  Rigor rigor = Rigor::forConfirming();
  rigor.only = failure.kind;
  return checker.check(
      {alive ? alive->front() : failure.blamed.ir, {{"canonicalize"}}}, rigor);
}

/// The cheapest check that still shows the failure.
static Rigor chooseRigor(Checker &checker, const Outcome &confirmed) {
  // As in fuzzing, the pass is set up once: that can cost more than a check.
  Rigor rigor = Rigor::forFuzzing();
  rigor.only = confirmed.kind;
  // Quick checks for these two depend on a hash of the case.
  if (confirmed.kind == Kind::Nondeterministic ||
      confirmed.kind == Kind::MissedRaise)
    rigor.effort = Effort::Thorough;
  if (checker.check(confirmed.blamed, rigor).failsLike(confirmed))
    return rigor;
  rigor.fuzzing = false;
  rigor.patience = Rigor::forConfirming().patience;
  if (!checker.check(confirmed.blamed, rigor).failsLike(confirmed))
    rigor.effort = Effort::Thorough;
  return rigor;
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
  Rigor rigor = chooseRigor(checker, confirmed);
  if (onlyToSign)
    rigor.effort = Effort::Thorough;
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
    Outcome outcome = checker.check(candidate, rigor);
    bool isPlainer = onlyToSign && outcome.symptom == plainestSymptom &&
                     mayShareCause(outcome, confirmed);
    if (outcome.kind != confirmed.kind ||
        (outcome.symptom != current.symptom && !isPlainer) ||
        (isMiscompile && switchesFault(current, outcome)) ||
        (builds && !builds->sparesOther(outcome, rigor)))
      return false;
    bool needsEmpty =
        isMiscompile && needsEmptyLoop(checker, outcome, rigor.effort);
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
  if (result && isMiscompile && rigor.effort == Effort::Quick) {
    rigor.effort = Effort::Thorough;
    result = minimizer.minimize(result->smallest);
  }
  if (!result)
    return result.takeError();

  // The search is less patient than a fresh process, so it can go too far: to a
  // case that is only slow, say. Then step back, further each time.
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
