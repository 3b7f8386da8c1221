#include "triage/Renewal.h"

#include "triage/Triage.h"
#include "triage/signatures/Effect.h"
#include "triage/signatures/Signature.h"
#include "versions/Api.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace loopfuzz;

/// Whether the first scheme could have given `line` to this failure.
static bool mayHaveNamed(StringRef line, const Outcome &failure) {
  return line.consume_front((getName(failure.kind) + ": ").str()) &&
         (line.consume_front((failure.getPass() + ": ").str()) ||
          line.consume_front("canonicalize: ")) &&
         (failure.kind != Kind::InvalidIR || line == failure.symptom);
}

/// Today's signature of the case, if it still fails as one of its lines says.
static std::optional<std::string>
signAgain(Checker &checker, StringRef regression, ArrayRef<std::string> lines) {
  // For the other kinds, the line alone says what the signature is today.
  static const llvm::Regex signedOtherwise("^(miscompile|hang|invalid-ir): ");
  if (llvm::none_of(lines,
                    [](StringRef line) { return signedOtherwise.match(line); }))
    return std::nullopt;
  std::optional<Case> subject =
      llvm::expectedToOptional(Case::parse(regression));
  if (!subject || llvm::errorToBool(checker.resolve(subject->pipeline)))
    return std::nullopt;
  Outcome failure = checker.confirm(*subject);
  if (llvm::none_of(
          lines, [&](StringRef line) { return mayHaveNamed(line, failure); }))
    return std::nullopt;
  constexpr std::chrono::seconds budget(30);
  std::optional<Finding> finding =
      llvm::expectedToOptional(reduceFinding(checker, failure, budget));
  return finding ? std::optional(finding->signature) : std::nullopt;
}

/// For a miscompile's line whose case is not at hand: the signatures that say
/// nothing against it.
static void addCompatible(StringRef line, std::vector<std::string> &known) {
  static const llvm::Regex firstScheme(
      "^(miscompile: [^ ]+ )(adds ops|moves or rewires ops|rewrites "
      "([^;]+))(; with [^;]+)?((; under [^;]+)*)(; ([a-z-]+))?$");
  SmallVector<StringRef> parts;
  if (!firstScheme.match(line, &parts))
    return;
  StringRef pass = parts[1], op = parts[3], trait = parts[4],
            options = parts[5], symptom = parts[8];
  auto add = [&](const Twine &effect) {
    for (StringRef detail : {trait, options, StringRef()})
      known.push_back((pass + effect + detail).str());
  };
  if (!symptom.empty())
    return add(symptom);
  // An affine loop that could be empty was a trait, and no other loop was.
  if (trait.ends_with("ranges") || trait.ends_with("bounds"))
    add(effects::emptyLoop + "affine.for");
  add(effects::emptyLoop + "scf.for");
  if (op.contains('.'))
    return add(effects::subject + op);
  for (StringRef effect :
       {effects::uninitialised, effects::wrongStores, effects::wrongValues,
        StringLiteral("out-of-bounds")})
    add(effect);
}

std::vector<std::string> loopfuzz::readOpenSignatures(Checker &checker,
                                                      StringRef regression) {
  std::vector<std::string> lines;
  bool isCurrent = false;
  // What it does on each version. regressions/known.py has the rules.
  std::map<unsigned, StringRef> states;
  for (StringRef line : llvm::split(regression, '\n')) {
    if (unsigned version; line.consume_front("// ON ") &&
                          !line.consumeInteger(10, version) &&
                          line.consume_front(":"))
      states[version] = line.trim();
    isCurrent |= line.rtrim() == "// SIGNATURES: 2";
    if (line.consume_front("// OPEN:"))
      lines.push_back(line.trim().str());
  }
  std::vector<std::string> known = lines;
  if (!states.empty()) {
    auto later = states.upper_bound(mlirVersion);
    StringRef state = later == states.begin() ? "passes" : (--later)->second;
    if (state.starts_with("passes"))
      return {};
    if (state.consume_front("open as "))
      known.push_back(state.str());
  }
  if (isCurrent)
    return known;

  std::optional<std::string> today = signAgain(checker, regression, lines);
  if (today)
    known.push_back(*today);
  for (StringRef line : lines) {
    known.push_back(generalizeSignature(line));
    if (!today || lines.size() > 1)
      addCompatible(line, known);
  }
  llvm::sort(known);
  known.erase(llvm::unique(known), known.end());
  return known;
}
