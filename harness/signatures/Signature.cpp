#include "harness/signatures/Signature.h"

#include "harness/Context.h"
#include "harness/signatures/Effect.h"
#include "harness/signatures/Probes.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
/// A failure, as a job in the worker sees it.
struct Failure {
  Failure(MLIRContext &context, const Message &request)
      : input(parse(context, request[0])), output(parse(context, request[2])),
        call(llvm::cantFail(parsePipeline(request[1])).front()) {}

  static Module parse(MLIRContext &context, StringRef text) {
    auto module = llvm::expectedToOptional(parseModule(text, context));
    return module && !text.empty() ? std::move(*module) : Module();
  }

  /// Null if there is none, or only another tool can read it.
  Module input, output;
  PassCall call;
};
} // namespace

static std::optional<Message> examine(Checker &checker, Job job,
                                      const Outcome &failure,
                                      std::string argument) {
  return checker.getSandbox().run(job, {failure.blamed.ir,
                                        printPipeline(failure.blamed.pipeline),
                                        failure.output, std::move(argument)});
}

static Message describeEffectJob(MLIRContext &context, const Message &request) {
  auto [input, output, call] = Failure(context, request);
  if (!input)
    return {"unreadable IR"};
  return {output ? describeMiscompile(*input, call, *output, request[3])
                 : describeHangingCase(*input, call)};
}

static Message needsEmptyLoopJob(MLIRContext &context, const Message &request) {
  auto [input, output, call] = Failure(context, request);
  return {pack(input && output &&
               !findLoopThatMustBeEmpty(*input, call, *output,
                                        unpack<Effort>(request[3]))
                    .empty())};
}

bool loopfuzz::needsEmptyLoop(Checker &checker, const Outcome &miscompile,
                              Effort effort) {
  std::optional<Message> reply =
      examine(checker, needsEmptyLoopJob, miscompile, pack(effort));
  return reply && unpack<bool>(reply->front());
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

  std::optional<Message> effect =
      examine(checker, describeEffectJob, reduced, reduced.symptom);
  if (effect && StringRef(effect->front()).starts_with(effects::speculated))
    return kind + effect->front();
  return kind + pass + (effect ? effect->front() : reduced.symptom);
}
