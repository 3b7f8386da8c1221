#include "harness/signatures/Signature.h"

#include "harness/Context.h"
#include "harness/signatures/Effect.h"

using namespace mlir;
using namespace loopfuzz;

static Message describeEffectJob(MLIRContext &context, const Message &request) {
  auto input = llvm::expectedToOptional(parseModule(request[0], context));
  auto output = llvm::expectedToOptional(parseModule(request[2], context));
  if (!input)
    return {"unreadable IR"};
  return {
      describeEffect(**input, llvm::cantFail(parsePipeline(request[1])).front(),
                     output && !request[2].empty() ? **output : ModuleOp())};
}

std::optional<std::string>
loopfuzz::getImmediateSignature(const Verdict &verdict) {
  if (verdict.kind != Kind::Crash && verdict.kind != Kind::Internal)
    return std::nullopt;
  return (getName(verdict.kind) + ": " + verdict.symptom).str();
}

/// A wrong value, a stray access or a poison value can all come of one
/// miscompile, as chance has it. These symptoms cannot.
static bool pointsToItsCause(StringRef symptom) {
  return llvm::is_contained({"race", "dma-race", "divergent-barrier",
                             "empty-launch", "non-positive-step",
                             "invalid-free"},
                            symptom);
}

bool loopfuzz::mayShareCause(const Outcome &a, const Outcome &b) {
  return a.failsLike(b) ||
         (a.kind == Kind::Miscompile && b.kind == Kind::Miscompile &&
          !pointsToItsCause(a.symptom) && !pointsToItsCause(b.symptom));
}

std::string loopfuzz::computeSignature(Checker &checker,
                                       const Outcome &reduced) {
  if (std::optional<std::string> signature = getImmediateSignature(reduced))
    return *signature;
  std::string kind = getName(reduced.kind).str() + ": ";
  std::string pass = reduced.getPass().str() + ": ";
  // Valid IR that does not parse back is the printer's or the parser's fault,
  // whichever pass made it.
  if (StringRef(reduced.symptom).starts_with("does not parse back"))
    return kind + reduced.symptom;
  if (reduced.kind == Kind::InvalidIR || reduced.kind == Kind::MissedRaise ||
      reduced.kind == Kind::Nondeterministic)
    return kind + pass + reduced.symptom;

  std::optional<Message> effect = checker.getSandbox().run(
      describeEffectJob,
      {reduced.blamed.ir, printPipeline(reduced.blamed.pipeline),
       reduced.output});
  return kind + pass + (effect ? effect->front() : "") +
         (pointsToItsCause(reduced.symptom) ? "; " + reduced.symptom : "");
}
