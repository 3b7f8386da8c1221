#include "fuzzers/engine/Gate.h"

#include "harness/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace loopfuzz;
using Change = Contrast::Change;

void Gate::save(StringRef prefix, const Case &subject) const {
  std::string text = subject.str();
  ExitOnError("cannot save a case: ", 2)(writeFile(
      formatv("{0}/{1}-{2:x-}.mlir", folder, prefix, xxh3_64bits(text)), text));
}

Reach Gate::getReach(StringRef lastPass, const Outcome &outcome) const {
  if (!outcome.reaches(lastPass))
    return Reach::Nothing;
  return aim.getReach(outcome.counters.substr(outcome.lastPassOffset));
}

bool Gate::isNewDifference(const Case &subject, const Contrast &contrast) {
  constexpr unsigned examples = 3;
  const Outcome &own = contrast.own;
  std::vector<std::string> places = aim.getChangedLines(own.counters);
  places.push_back(subject.pipeline.back().name);
  bool isNew = false;
  for (StringRef place : places)
    isNew |=
        ++differences[formatv("{0} {1} {2} {3}", place, own.changed,
                              getName(own.kind), getName(contrast.other.kind))
                          .str()] <= examples;
  return isNew;
}

Reach Gate::observe(const Case &subject, const Outcome &outcome) {
  Reach reach = getReach(subject.pipeline.back().name, outcome);
  if (outcome.kind <= Kind::Declined &&
      aim.getReach(outcome.counters) == Reach::Nothing)
    return reach;

  Contrast contrast = builds.suspect(subject, outcome, Rigor::forFuzzing());
  // Where the builds write different IR, one is the likeliest to be wrong, so
  // the case is worth more arguments than fuzzing tries.
  if (outcome.kind < Kind::Declined && contrast.other.kind < Kind::Declined &&
      outcome.output != contrast.other.output) {
    if (reach >= Reach::Nearby)
      reach = Reach::ChangedOutput;
    Rigor thorough = Rigor::forFuzzing();
    thorough.effort = Effort::Thorough;
    thorough.only = Kind::Miscompile;
    if (Outcome again = checker.check(subject, thorough); isFinding(again.kind))
      contrast = builds.suspect(subject, again, thorough);
    else
      contrast.own.kind = again.kind;
  }

  if (contrast.outputsDiffer() && isNewDifference(subject, contrast))
    save("differing", subject);

  if (contrast.change == Change::Worse) {
    if (builds.confirm(contrast))
      save("worse", contrast.own.blamed);
  } else if (contrast.change != Change::None && others.admit(contrast.other)) {
    save("other", contrast.other.blamed);
  }
  return reach;
}
