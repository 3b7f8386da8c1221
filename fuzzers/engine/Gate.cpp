#include "fuzzers/engine/Gate.h"

#include "support/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace loopfuzz;
using Effect = FailureChange::Effect;

void Gate::save(StringRef prefix, const Case &subject) const {
  std::string text = subject.str();
  ExitOnError("cannot save a case: ", 2)(writeFile(
      formatv("{0}/{1}-{2:x-}.mlir", folder, prefix, xxh3_64bits(text)), text));
}

Reach Gate::getReach(StringRef lastPass, const Outcome &outcome) const {
  if (!outcome.reaches(lastPass))
    return Reach::Nothing;
  return changedCode.getReach(outcome.getLastPassCoverage());
}

bool Gate::isNewDifference(const Case &subject, const FailureChange &change) {
  constexpr unsigned examples = 3;
  const Outcome &own = change.own;
  std::vector<std::string> places = changedCode.getChangedLines(own.coverage);
  places.push_back(subject.pipeline.back().name);
  bool isNew = false;
  for (StringRef place : places)
    isNew |=
        ++differences[formatv("{0} {1} {2} {3}", place, own.changed,
                              getName(own.kind), getName(change.other.kind))
                          .str()] <= examples;
  return isNew;
}

Reach Gate::observe(const Case &subject, const Request &request,
                    const Outcome &outcome) {
  Reach reach = getReach(subject.pipeline.back().name, outcome);
  if (outcome.kind <= Kind::Declined &&
      changedCode.getReach(outcome.coverage) == Reach::Nothing)
    return reach;

  FailureChange change = builds.suspect(subject, outcome, request);
  // Where the builds write different IR, one is the likeliest to be wrong, so
  // the case is worth more arguments than fuzzing tries.
  if (outcome.kind < Kind::Declined && change.other.kind < Kind::Declined &&
      outcome.output != change.other.output) {
    if (reach >= Reach::Nearby)
      reach = Reach::ChangedOutput;
    Request thorough =
        request.with(Effort::Thorough).lookingFor(Kind::Miscompile);
    if (Outcome again = checker.check(subject, thorough); isFinding(again.kind))
      change = builds.suspect(subject, again, thorough);
    else
      change.own.kind = again.kind;
  }

  if (change.outputsDiffer() && isNewDifference(subject, change))
    save("differing", subject);

  if (change.effect == Effect::Worse) {
    if (builds.confirm(change))
      save("worse", change.own.blamed);
  } else if (change.effect != Effect::None && others.admit(change.other)) {
    save("other", change.other.blamed);
  }
  return reach;
}
