#include "harness/outcome/Outcome.h"

using namespace llvm;
using namespace loopfuzz;

StringRef loopfuzz::getName(Kind kind) {
  static constexpr const char *names[] = {
      "unchanged",        "clean",        "undefined",
      "unchecked",        "declined",     "crash",
      "invalid-ir",       "miscompile",   "hang",
      "nondeterministic", "missed-raise", "bad-input",
      "internal"};
  return names[static_cast<int>(kind)];
}

Verdict loopfuzz::describeBadInput(Error error) {
  auto [problem, message] = Refusal::take(std::move(error));
  return {Kind::BadInput, "", std::move(message), {}, problem};
}

static void append(Outcome &worst, Outcome step) {
  worst.steps.push_back({step, step.blamed});
  worst.output = std::move(step.output);
  worst.changed = step.changed;
  worst.lastPassOffset = worst.coverage.size();
  append_range(worst.coverage, step.coverage);
  step.excuses.add(worst.excuses);
  worst.excuses = step.excuses;
  if (step.kind >= worst.kind) {
    worst.blamed = std::move(step.blamed);
    static_cast<Verdict &>(worst) = std::move(step);
  }
}

Outcome loopfuzz::checkInTurn(
    ArrayRef<PassCall> pipeline,
    function_ref<std::optional<Outcome>(const PassCall &)> checkNext) {
  Outcome worst{{Kind::Unchanged}};
  for (const PassCall &call : pipeline) {
    std::optional<Outcome> step =
        worst.kind < Kind::Declined ? checkNext(call) : std::nullopt;
    if (!step)
      break;
    append(worst, std::move(*step));
  }
  worst.unreached = pipeline.drop_front(worst.steps.size());
  return worst;
}
