#include "minimizer/Triage.h"

#include "harness/signatures/Signature.h"
#include "minimizer/BuildPair.h"
#include "minimizer/Minimizer.h"

using namespace mlir;
using namespace loopfuzz;

/// The cheapest check that still shows the failure.
static Rigor chooseRigor(Checker &checker, const Outcome &confirmed) {
  Rigor rigor = Rigor::forFuzzing();
  rigor.fuzzing = false;
  rigor.only = confirmed.kind;
  // Quick checks for these two depend on a hash of the case.
  if (confirmed.kind == Kind::Nondeterministic ||
      confirmed.kind == Kind::MissedRaise)
    rigor.effort = Effort::Thorough;
  if (checker.check(confirmed.blamed, rigor).failsLike(confirmed))
    return rigor;
  rigor.patience = Rigor::forConfirming().patience;
  if (!checker.check(confirmed.blamed, rigor).failsLike(confirmed))
    rigor.effort = Effort::Thorough;
  return rigor;
}

static llvm::Expected<Finding>
reduce(Checker &checker, const Outcome &confirmed, std::chrono::seconds budget,
       function_ref<void(const Case &, unsigned ops)> onProgress,
       BuildPair *builds, bool onlyToSign = false) {
  Rigor rigor = chooseRigor(checker, confirmed);
  // A miscompile shows only on a defined input anyway.
  std::optional<Effort> definedAt;
  for (Effort effort : {Effort::Quick, Effort::Thorough})
    if (!definedAt && confirmed.kind != Kind::Miscompile &&
        checker.isDefined(confirmed.blamed.ir, effort))
      definedAt = effort;

  auto isInteresting = [&](const Case &candidate) {
    if (definedAt && !checker.isDefined(candidate.ir, *definedAt))
      return false;
    Outcome outcome = checker.check(candidate, rigor);
    return (onlyToSign ? mayShareCause(outcome, confirmed)
                       : outcome.failsLike(confirmed)) &&
           (!builds || builds->sparesOther(outcome, rigor));
  };
  std::vector<Minimizer::Result> steps;
  auto record = [&](const Case &smaller, unsigned ops) {
    steps.push_back({smaller, ops});
    onProgress(smaller, ops);
  };
  Minimizer minimizer{checker.getSandbox(), isInteresting, record, budget};
  llvm::Expected<Minimizer::Result> result =
      minimizer.minimize(confirmed.blamed);
  // Quick checks try few arguments, so they turn down some edits by bad luck.
  // By now the case is small enough to afford the rest.
  if (result && confirmed.kind == Kind::Miscompile &&
      rigor.effort == Effort::Quick) {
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
  if (!finding ||
      (confirmed.kind != Kind::Miscompile && confirmed.kind != Kind::InvalidIR))
    return finding;

  // Many passes run the folders. If folding alone fails in the same way, the
  // fault is there, and has one signature through whichever pass it is met.
  Outcome folded =
      checker.confirm({finding->outcome.blamed.ir, {{"canonicalize"}}});
  bool inFolders = mayShareCause(folded, finding->outcome) &&
                   (!builds || builds->failsOnlyHere(folded));
  // Free of its symptom, a miscompile reduces further, to what its cause needs.
  if (inFolders || confirmed.kind == Kind::Miscompile)
    finding->signature =
        llvm::cantFail(reduce(
                           checker, inFolders ? folded : finding->outcome,
                           budget, [](const Case &, unsigned) {}, builds,
                           /*onlyToSign=*/true))
            .signature;
  return finding;
}
