// Says what each case does, as one line of JSON.

#include "builds/BuildPair.h"
#include "culprits/Culprit.h"
#include "fuzzers/engine/OracleSampling.h"
#include "tools/loopfuzz-case/Checking.h"
#include "triage/Triage.h"
#include "triage/signatures/Signature.h"

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("check", "Run cases through the oracles", run);
static cl::list<std::string> files(cl::sub(command), cl::Positional,
                                   cl::OneOrMore, cl::desc("<case>..."));
static CheckingOptions options(command);
static OtherBuildOptions base(command);
static cl::opt<bool> quick("quick", cl::sub(command),
                           cl::desc("Check as fuzzing does"));
static cl::opt<unsigned> secondsToSign(
    "sign", cl::sub(command),
    cl::desc("Reduce a finding for this many seconds, for its signature"));
static cl::opt<std::string>
    stock("stock", cl::sub(command),
          cl::desc("The mlir-opt that also runs uninstrumented passes"));

static cl::opt<bool> blames("culprit", cl::sub(command),
                            cl::desc("Find the code that is wrong"));

static Outcome checkQuickly(StringRef file, Checker &checker) {
  Expected<Case> subject = options.readResolved(file, checker);
  return subject ? checker.check(*subject, getFuzzingRequest(*subject))
                 : Outcome{describeBadInput(subject.takeError())};
}

/// Adds the signature and the culprit, as far as they are asked for.
static void identify(const Outcome &confirmed, Checker &checker,
                     json::Object &line) {
  std::optional<Finding> reduced;
  if (secondsToSign && !getImmediateSignature(confirmed)) {
    reduced = expectedToOptional(
        reduceFinding(checker, confirmed, std::chrono::seconds(secondsToSign)));
    // Without a result, only the other tool can read this IR.
    line["signature"] =
        toJsonText(reduced ? reduced->signature : getRoughSignature(confirmed));
  }
  // A reduction can end at another fault, so a short case speaks for itself.
  constexpr size_t maxLinesOfShortCase = 100;
  bool isShort =
      StringRef(confirmed.blamed.ir).count('\n') <= maxLinesOfShortCase;
  if (blames)
    line["culprit"] = findCulprit(
        checker, reduced && !isShort ? reduced->outcome : confirmed);
}

/// Nothing checks a bad access in packaged code, and ASan's heap can absorb one
/// that kills mlir-opt. So such a pass runs there too, until one has a finding,
/// which becomes the outcome. Returns those passes, and what mlir-opt did.
static json::Object checkOnStock(Outcome &outcome, Checker &builtin,
                                 Checker &other) {
  json::Object kinds;
  for (Step &step : outcome.steps) {
    const PassCall &call = step.subject.pipeline.front();
    if (builtin.isInstrumented(call))
      continue;
    kinds.try_emplace(call.name, nullptr);
    if (outcome.kind > Kind::Declined)
      continue;
    Outcome second = other.check(step.subject, Request().withoutOracles());
    kinds[call.name] = getName(second.kind);
    if (isFinding(second.kind)) {
      static_cast<Verdict &>(outcome) = static_cast<Verdict &>(step) = second;
      outcome.blamed = step.subject;
      outcome.output.clear();
    }
  }
  return kinds;
}

static std::string describeOnBase(const Outcome &other) {
  if (other.kind != Kind::BadInput)
    return getName(other.kind).str();
  return ("cannot run it (" + StringRef(other.detail).split('\n').first + ")")
      .str();
}

static Error run() {
  Checker checker(options.tool);
  std::optional<Checker> stockChecker;
  if (!stock.empty())
    stockChecker.emplace(stock);
  std::optional<BuildPair> builds;
  if (!base.program.empty())
    builds.emplace(checker, base.program, base.tool);
  for (StringRef file : files) {
    Outcome outcome =
        quick ? checkQuickly(file, checker) : options.confirm(file, checker);
    Kind ownKind = outcome.kind;
    json::Object uninstrumented;
    if (stockChecker)
      uninstrumented = checkOnStock(outcome, checker, *stockChecker);
    bool onlyOnStock = outcome.kind != ownKind;

    json::Object line = describeOutcome(outcome, checker);
    line["file"] = toJsonText(file);
    line["uninstrumented"] = std::move(uninstrumented);
    line["only_on_stock"] = onlyOnStock;
    if (builds && isFinding(outcome.kind)) {
      Outcome onBase{};
      line["introduced"] = builds->failsOnlyHere(outcome, &onBase);
      line["on_base"] = toJsonText(describeOnBase(onBase));
    }
    if (isFinding(outcome.kind))
      identify(outcome, onlyOnStock ? *stockChecker : checker, line);
    printMessage(std::move(line));
  }
  return Error::success();
}
