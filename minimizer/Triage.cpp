#include "minimizer/Triage.h"

#include "harness/signatures/Signature.h"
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

llvm::Expected<Finding> loopfuzz::reduceFinding(
    Checker &checker, const Outcome &confirmed, std::chrono::seconds budget,
    function_ref<void(const Case &, unsigned ops)> onProgress) {
  Rigor rigor = chooseRigor(checker, confirmed);
  // A miscompile shows only on a defined input anyway.
  std::optional<Effort> definedAt;
  for (Effort effort : {Effort::Quick, Effort::Thorough})
    if (!definedAt && confirmed.kind != Kind::Miscompile &&
        checker.isDefined(confirmed.blamed.ir, effort))
      definedAt = effort;

  auto isInteresting = [&](const Case &candidate) {
    return (!definedAt || checker.isDefined(candidate.ir, *definedAt)) &&
           checker.check(candidate, rigor).failsLike(confirmed);
  };
  std::vector<Minimizer::Result> steps;
  auto record = [&](const Case &smaller, unsigned ops) {
    steps.push_back({smaller, ops});
    onProgress(smaller, ops);
  };
  llvm::Expected<Minimizer::Result> result =
      Minimizer{checker.getSandbox(), isInteresting, record, budget}.minimize(
          confirmed.blamed);
  if (!result)
    return result.takeError();

  // The search is less patient than a fresh process, so it can go too far: to a
  // case that is only slow, say. Then step back, further each time.
  Finding finding{confirmed, "",
                  steps.empty() ? result->ops : steps.front().ops};
  for (size_t back = 1; back <= steps.size(); back *= 3) {
    const Minimizer::Result &step = steps[steps.size() - back];
    Outcome again = checker.confirm(step.smallest);
    if (again.kind == confirmed.kind && (again.symptom == confirmed.symptom ||
                                         again.kind == Kind::Miscompile)) {
      finding = {std::move(again), "", step.ops};
      break;
    }
  }
  finding.signature = computeSignature(checker, finding.outcome);
  return finding;
}
