#include "culprits/Culprit.h"

#include "culprits/GuiltyRewrite.h"
#include "culprits/Places.h"
#include "culprits/Spectrum.h"
#include "support/Messages.h"
#include "triage/signatures/Probes.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace loopfuzz;
using Evidence = Culprit::Evidence;
using llvm::formatv;

/// Besides the first.
static constexpr size_t maxOtherSuspects = 3;

/// A pattern goes by its class.
static std::string getShortName(StringRef function) {
  function.consume_back("::matchAndRewrite");
  return function.str();
}

static std::string describe(const Frame &place) {
  if (place.file.empty())
    return getShortName(place.function);
  return formatv("{0} ({1}:{2})", getShortName(place.function),
                 llvm::sys::path::filename(place.file), place.line);
}

llvm::json::Value loopfuzz::toJSON(const Culprit &culprit) {
  constexpr const char *names[] = {"stack", "rewrite", "coverage"};
  const auto &[function, file, line] = culprit.place;
  return llvm::json::Object{
      {"name", toJsonText(getShortName(function))},
      {"file", file.empty() ? std::nullopt : std::optional(toJsonText(file))},
      {"line", file.empty() || !line ? std::nullopt : std::optional(line)},
      {"evidence", names[static_cast<int>(culprit.evidence)]},
      {"explanation", toJsonText(culprit.explanation)},
      {"before", toJsonText(culprit.before)},
      {"after", toJsonText(culprit.after)}};
}

static std::string findSpeculation(Worker &worker, const Outcome &failure) {
  Module input = worker.parse(failure.blamed.ir),
         output = worker.parse(failure.output);
  return findSpeculatedOp(*input, failure.blamed.pipeline.front(), *output)
      .str();
}

/// The last line that ran in the functions whose names end so.
static Frame findLastLine(ArrayRef<CounterHit> coverage, StringRef ending) {
  Frame last;
  for (CounterHit hit : coverage)
    for (const Frame &frame : symbolize(getCountedAddress(hit.index)))
      if (StringRef(frame.function).ends_with(ending) &&
          !StringRef(frame.file).ends_with(".h") && frame.line > last.line)
        last = frame;
  return last;
}

/// A fold is a step of its own only if its caller does nothing but replace the
/// op.
static bool isDrivenFold(const Rewrite &rewrite) {
  return llvm::any_of(
      ArrayRef(symbolize(rewrite.caller)).take_front(8),
      [](const Frame &frame) {
        return StringRef(frame.function).ends_with("::processWorklist") ||
               frame.function == "OperationFolder::tryToFold";
      });
}

static Frame locatePattern(const Rewrite &rewrite) {
  // The last edit replaces the op that was matched, and so is the pattern's
  // own.
  for (const Addresses &edit : llvm::reverse(rewrite.edits))
    if (std::optional<Frame> editor = findPassCode(symbolize(edit)))
      return *editor;
  Frame place = findLastLine(rewrite.coverage, "::matchAndRewrite");
  return place.line ? place : Frame{rewrite.name};
}

static Frame locateFolder(Checker &checker, const Outcome &failure,
                          const Rewrite &rewrite) {
  // An op's folder tries one function after another.
  auto suspects =
      Spectrum(checker, failure).rank(rewrite.coverage, [](const Frame &frame) {
        return StringRef(frame.function).contains_insensitive("fold");
      });
  return suspects.empty() ? Frame{"the folder of " + rewrite.name}
                          : suspects.front().place;
}

/// Nothing unless the rewrite is the work of one pattern, folder or
/// simplification.
static std::optional<Culprit> blameRewrite(Checker &checker,
                                           const Outcome &failure,
                                           const GuiltyRewrite &guilty) {
  const Rewrite &rewrite = guilty.rewrite;
  auto blame = [&](Frame place, const Twine &why) {
    return Culprit{std::move(place), Evidence::Rewrite, why.str(),
                   guilty.before, guilty.after};
  };
  StringRef change = failure.kind == Kind::Miscompile
                         ? "The program is right before, and wrong after, "
                         : "The IR is valid before, and invalid after, ";
  if (failure.kind == Kind::Miscompile && !rewrite.wrongAffine.empty()) {
    Frame place = findLastLine(rewrite.coverage, rewrite.affineSimplifier);
    return blame(place.line ? place : Frame{rewrite.affineSimplifier},
                 change + "a rewrite that simplifies " + rewrite.wrongAffine +
                     ", which has other values.");
  }
  if (rewrite.maker == Rewrite::Maker::Pattern)
    return blame(locatePattern(rewrite),
                 change + "one application of " +
                     (rewrite.name.empty() ? "a pattern"
                                           : "the pattern " + rewrite.name) +
                     ".");
  if (rewrite.maker == Rewrite::Maker::Folder && isDrivenFold(rewrite))
    return blame(locateFolder(checker, failure, rewrite),
                 change + "one fold of " + rewrite.name + ".");
  return std::nullopt;
}

static std::optional<Culprit> guessFromCoverage(Checker &checker,
                                                const Outcome &failure) {
  Spectrum spectrum(checker, failure);
  std::vector<Spectrum::Suspect> suspects =
      spectrum.rank(spectrum.coverage, std::not_fn(isOpCode));
  // A line that every passing variant runs too says nothing.
  if (suspects.empty() || suspects.front().passing == spectrum.numPassing)
    return std::nullopt;
  const Spectrum::Suspect &first = suspects.front();
  std::string explanation = formatv(
      "This is a guess: the line runs in {0} of {1} failing variants of the "
      "case, and in {2} of {3} passing ones.",
      first.failing, spectrum.numFailing, first.passing, spectrum.numPassing);
  auto others = llvm::map_range(
      ArrayRef(suspects).drop_front().take_front(maxOtherSuspects),
      [](const Spectrum::Suspect &suspect) { return describe(suspect.place); });
  if (!others.empty())
    explanation += " Next most likely: " + llvm::join(others, ", ") + ".";
  return Culprit{first.place, Evidence::Coverage, explanation};
}

std::optional<Culprit> loopfuzz::findCulprit(Checker &checker,
                                             const Outcome &failure) {
  if (!failure.site.function.empty())
    return Culprit{
        failure.site, Evidence::Stack,
        "The pass crashes here, or in a utility that is called from here."};
  if (checker.usesTool() ||
      (failure.kind != Kind::Miscompile && failure.kind != Kind::InvalidIR))
    return std::nullopt;

  // What earlier jobs have left in a worker must have no say.
  Sandbox &sandbox = checker.getSandbox();
  sandbox.stopWorker();
  if (failure.kind == Kind::Miscompile)
    if (std::string op = sandbox.call(findSpeculation, failure).value_or("");
        !op.empty())
      return Culprit{{op},
                     Evidence::Rewrite,
                     "The op is declared Pure, so the pass may hoist it, but "
                     "it has undefined behaviour in its new place."};
  if (std::optional<GuiltyRewrite> guilty = findGuiltyRewrite(checker, failure))
    if (std::optional<Culprit> culprit =
            blameRewrite(checker, failure, *guilty))
      return culprit;
  return guessFromCoverage(checker, failure);
}
