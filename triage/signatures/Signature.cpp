#include "triage/signatures/Signature.h"

#include "triage/signatures/Effect.h"
#include "triage/signatures/Probes.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace loopfuzz;

/// Null if the pass left none, or only another tool can read it.
static Module parseOutput(Worker &worker, const std::string &text) {
  return text.empty() ? Module() : worker.parse(text);
}

static std::string describeEffect(Worker &worker, const Outcome &failure) {
  Module input = worker.parse(failure.blamed.ir);
  Module output = parseOutput(worker, failure.output);
  const PassCall &call = failure.blamed.pipeline.front();
  if (!input)
    return "unreadable IR";
  return output ? describeMiscompile(*input, call, *output, failure.symptom)
                : describeHangingCase(*input, call);
}

bool loopfuzz::needsEmptyLoop(Checker &checker, const Outcome &miscompile,
                              Effort effort) {
  auto job = [](Worker &worker, const Outcome &failure, Effort effort) {
    Module input = worker.parse(failure.blamed.ir);
    Module output = parseOutput(worker, failure.output);
    return input && output &&
           !findLoopThatMustBeEmpty(*input, failure.blamed.pipeline.front(),
                                    *output, effort)
                .empty();
  };
  return checker.getSandbox().call(+job, miscompile, effort).value_or(false);
}

std::string loopfuzz::generalizeSignature(StringRef signature) {
  // A utility that admits a gap is at fault itself, whoever calls it.
  static const llvm::Regex gap(
      "^(crash: .*(unimplemented|not (yet )?(supported|implemented)|NYI).*) "
      "in [^ ]+$");
  // One bad value trips whichever check of its user comes first.
  static const std::pair<llvm::Regex, const char *> families[] = {
      {llvm::Regex(": operand cannot be used as a "
                   "(symbol|dimension id)$"),
       ": operand is no valid dimension or symbol"},
      {llvm::Regex(": ((operand|result) #N must be .* but got|requires the "
                   "same (element )?type for all .*|failed to verify that all "
                   "of .* have same type|[^:]* are cast incompatible|types "
                   "mismatch between .*)$"),
       ": a value has the wrong type for its user"},
      {llvm::Regex(": expected result type with (size|stride|offset) .*$"),
       ": the result type does not fit the sizes, strides or offset"},
      {llvm::Regex(": (slice along dimension N runs|offset N is) "
                   "out-of-bounds.*$"),
       ": a slice is out of bounds"}};

  if (signature.starts_with("invalid-ir: "))
    for (const auto &[messages, family] : families)
      if (messages.match(signature))
        return messages.sub(family, signature);
  return gap.sub("\\1", signature);
}

std::optional<std::string>
loopfuzz::getImmediateSignature(const Verdict &verdict) {
  if (verdict.kind != Kind::Crash && verdict.kind != Kind::Internal)
    return std::nullopt;
  return generalizeSignature(
      (getName(verdict.kind) + ": " + verdict.symptom).str());
}

std::string loopfuzz::getRoughSignature(const Outcome &failure) {
  return getImmediateSignature(failure).value_or((getName(failure.kind) + ": " +
                                                  failure.getPass() + ": " +
                                                  failure.symptom)
                                                     .str());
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
    return generalizeSignature(kind + pass + reduced.symptom);

  std::string effect = checker.getSandbox()
                           .call(describeEffect, reduced)
                           .value_or(reduced.symptom);
  return kind +
         (StringRef(effect).starts_with(effects::speculated) ? "" : pass) +
         effect;
}
