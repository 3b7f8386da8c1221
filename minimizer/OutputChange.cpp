#include "minimizer/OutputChange.h"

#include "harness/Context.h"

using namespace mlir;
using namespace loopfuzz;
using Effect = OutputChange::Effect;

static Message reprintJob(MLIRContext &context, const Message &request) {
  Message printed;
  for (const std::string &ir : request) {
    auto module = llvm::expectedToOptional(parseModule(ir, context));
    printed.push_back(module ? printModule(**module) : ir);
  }
  return printed;
}

/// People and other tools spell the same IR in other ways.
static bool isSameIR(Checker &checker, const std::string &a,
                     const std::string &b) {
  if (StringRef(a).trim() == StringRef(b).trim())
    return true;
  std::optional<Message> printed = checker.getSandbox().run(reprintJob, {a, b});
  return printed && printed->front() == printed->back();
}

static bool hasOutput(const Outcome &outcome) {
  return outcome.kind < Kind::Declined && !outcome.output.empty();
}

OutputChange loopfuzz::findOutputChange(Checker &checker, BuildPair &builds,
                                        const Case &step) {
  Rigor rigor = Rigor::forFuzzing();
  rigor.only = Kind::Miscompile;
  auto transforms = [&](const Outcome &outcome) {
    return hasOutput(outcome) && !isSameIR(checker, outcome.output, step.ir);
  };
  Outcome before = builds.checkOther(step, rigor);
  Outcome after = checker.check(step, rigor);
  bool isSame = hasOutput(before) && hasOutput(after) &&
                isSameIR(checker, before.output, after.output);
  // Few cases differ, so these can afford all the arguments.
  rigor.effort = Effort::Thorough;
  if (!isSame && transforms(before))
    before = builds.checkOther(step, rigor);
  if (!isSame && transforms(after))
    after = checker.check(step, rigor);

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
