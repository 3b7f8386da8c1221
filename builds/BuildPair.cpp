#include "builds/BuildPair.h"

using namespace mlir;
using namespace loopfuzz;
using Effect = FailureChange::Effect;

/// A case that fails by chance, as often in one build as in the other, gets
/// through both series once in 100,000 times at the very most.
static constexpr unsigned runsThatFail = 6, runsThatPass = 12;
/// A hang costs its whole limit each time, and CPU time varies little. It is
/// still confirmed when it is found, before its reduction and after.
static constexpr unsigned runsOfAHang = 1;
/// A hang is a change only if the other build ends this far within the limit.
static constexpr double hangMargin = 4;

bool loopfuzz::isFailure(const Verdict &verdict) {
  return isFinding(verdict.kind) || verdict.kind == Kind::Internal ||
         (verdict.kind == Kind::BadInput && !verdict.symptom.empty());
}

/// The symptom of wrong code depends on which arguments happen to show it.
static bool failAlike(const Verdict &a, const Verdict &b) {
  return a.kind == b.kind && (a.kind != Kind::Crash || a.symptom == b.symptom);
}

static Request withMargin(Request request, const Outcome &failure) {
  if (failure.kind == Kind::Hang)
    request.run.baseTimeLimit /= hangMargin;
  return request;
}

Outcome BuildPair::checkAfresh(Side side, const Case &subject,
                               const Request &request) {
  Query query{subject, request, ++freshRuns};
  return side == Side::Own ? query.answer(checker) : otherBuild.ask(query);
}

/// Whether `outcome` shows that its build is free of the other's `failure`.
bool BuildPair::isFreeOf(const Outcome &failure, const Outcome &outcome) const {
  if (isFailure(outcome))
    return false;
  // To crash on IR that a verifier used to refuse is worse. But a tool, or
  // another version, may just not know the syntax or the pass.
  if (outcome.kind == Kind::BadInput)
    return failure.kind == Kind::Crash && otherBuild.hasSameMlir();
  // What was not compared may be just as wrong, or just as slow.
  return outcome.kind != Kind::Unchecked || outcome.symptom == partlyCompared ||
         outcome.symptom == withStrayAttribute ||
         (failure.kind != Kind::Miscompile && failure.kind != Kind::Hang);
}

bool BuildPair::alwaysFails(Side side, const Outcome &failure) {
  Request request =
      isFinding(failure.kind) ? Request().lookingFor(failure.kind) : Request();
  unsigned runs = failure.kind == Kind::Hang ? runsOfAHang : runsThatFail;
  for (unsigned run = 0; run < runs; ++run)
    if (checkAfresh(side, failure.blamed, request).kind != failure.kind)
      return false;
  return true;
}

bool BuildPair::neverFails(Side side, const Outcome &failure, Outcome *first) {
  Request request = withMargin(Request(), failure);
  for (unsigned run = 0; run < runsThatPass; ++run) {
    Outcome outcome = checkAfresh(side, failure.blamed, request);
    if (first && run == 0)
      *first = outcome;
    if (!isFreeOf(failure, outcome))
      return false;
    // The first run has asked every oracle.
    request = request.lookingFor(failure.kind);
  }
  return true;
}

bool BuildPair::failsOnlyHere(const Outcome &failure, Outcome *onOther) {
  return neverFails(Side::Other, failure, onOther) &&
         alwaysFails(Side::Own, failure);
}

bool BuildPair::outputsAlwaysDiffer(const Case &subject) {
  auto run = [&](Side side) {
    return checkAfresh(side, subject, Request().withoutOracles()).output;
  };
  std::string usual = run(Side::Other);
  for (unsigned again = 1; again < runsThatPass; ++again)
    if (run(Side::Other) != usual ||
        (again <= runsThatFail && run(Side::Own) == usual))
      return false;
  return true;
}

bool BuildPair::passesOnOther(const Outcome &failure, const Request &request) {
  auto passes = [&](const Request &how) {
    return isFreeOf(failure,
                    checkOther(failure.blamed, withMargin(how, failure)));
  };
  // A quick check can miss wrong code, and so let a reduction slip to it.
  return passes(request.withAllOracles()) &&
         (request.effort == Effort::Thorough ||
          passes(request.with(Effort::Thorough).lookingFor(Kind::Miscompile)));
}

FailureChange BuildPair::suspect(const Case &subject, Outcome own,
                                 const Request &request) {
  bool fails = isFailure(own);
  Outcome other =
      checkOther(fails ? own.blamed : subject, withMargin(request, own));
  Effect effect = Effect::None;
  if (fails && isFreeOf(own, other))
    effect = Effect::Worse;
  else if (isFinding(other.kind) && isFreeOf(other, own))
    effect = Effect::Better;
  else if (isFinding(other.kind) && isFinding(own.kind) &&
           !failAlike(own, other))
    effect = Effect::FailsDifferently;
  return {effect, std::move(own), std::move(other)};
}

bool BuildPair::confirm(const FailureChange &suspected) {
  const auto &[effect, own, other] = suspected;
  switch (effect) {
  case Effect::None:
    return false;
  case Effect::Worse:
    return failsOnlyHere(own);
  case Effect::Better:
    return neverFails(Side::Own, other) && alwaysFails(Side::Other, other);
  case Effect::FailsDifferently:
    // Quick checks leave out oracles, and so can make one fault look like two.
    return !failAlike(checkAfresh(Side::Own, own.blamed, Request()),
                      checkAfresh(Side::Other, own.blamed, Request())) &&
           alwaysFails(Side::Own, own) && alwaysFails(Side::Other, other);
  }
  llvm_unreachable("unknown effect");
}
