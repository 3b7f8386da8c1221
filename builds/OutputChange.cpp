#include "builds/OutputChange.h"

using namespace mlir;
using namespace loopfuzz;
using Effect = OutputChange::Effect;

static bool printAlike(Worker &worker, const std::string &a,
                       const std::string &b) {
  Module first = worker.parse(a), second = worker.parse(b);
  return first && second && printModule(*first) == printModule(*second);
}

/// People and other tools spell the same IR in other ways.
static bool isSameIR(Checker &checker, const std::string &a,
                     const std::string &b) {
  return StringRef(a).trim() == StringRef(b).trim() ||
         checker.getSandbox().call(printAlike, a, b).value_or(false);
}

static bool hasOutput(const Outcome &outcome) {
  return outcome.kind < Kind::Declined && !outcome.output.empty();
}

OutputChange loopfuzz::findOutputChange(Checker &checker, BuildPair &builds,
                                        const Case &step) {
  Request request = Request::quick().lookingFor(Kind::Miscompile);
  request.run.collectsCoverage = true;
  auto transforms = [&](const Outcome &outcome) {
    return hasOutput(outcome) && !isSameIR(checker, outcome.output, step.ir);
  };
  Outcome before = builds.checkOther(step, request);
  Outcome after = checker.check(step, request);
  bool isSame = hasOutput(before) && hasOutput(after) &&
                isSameIR(checker, before.output, after.output);
  // Few cases differ, so these can afford all the arguments.
  request.effort = Effort::Thorough;
  if (!isSame && transforms(before))
    before = builds.checkOther(step, request);
  if (!isSame && transforms(after))
    after = checker.check(step, request);

  bool transformed = transforms(before);
  auto classify = [&] {
    if (isSame || before.kind >= Kind::BadInput)
      return Effect::None;
    if (isFailure(after))
      return isFailure(before) ? Effect::None : Effect::Fails;
    if (transforms(after))
      return after.kind == Kind::Clean || after.symptom == withStrayAttribute
                 ? Effect::Compared
                 : Effect::Uncompared;
    if (transformed)
      return Effect::Lost;
    return isFailure(before) ? Effect::Avoided : Effect::None;
  };
  Effect effect = classify();
  return {effect, transformed, std::move(before), std::move(after)};
}
