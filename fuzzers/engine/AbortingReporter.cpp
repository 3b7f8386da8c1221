#include "fuzzers/engine/Reporter.h"

#include "triage/Renewal.h"
#include "triage/Triage.h"
#include "triage/signatures/Signature.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace loopfuzz;

namespace {
class AbortingReporter : public Reporter {
public:
  AbortingReporter(Checker &checker, StringRef regressions);
  void report(const Outcome &failure, bool isIntroduced) override;

private:
  Checker &checker;
  StringSet<> known;
};
} // namespace

AbortingReporter::AbortingReporter(Checker &checker, StringRef regressions)
    : checker(checker) {
  std::error_code error;
  for (sys::fs::recursive_directory_iterator file(regressions, error), end;
       file != end && !error; file.increment(error))
    if (auto test = MemoryBuffer::getFile(file->path());
        test && StringRef(file->path()).ends_with(".mlir"))
      known.insert_range(readOpenSignatures(checker, (*test)->getBuffer()));
}

/// A symbol's name may hold what a terminal would obey.
static std::string escapeControls(StringRef text) {
  std::string escaped;
  for (char c : text)
    escaped += isPrint(c) || c == '\n' || c == '\t' ? std::string(1, c)
                                                    : "\\x" + toHex(uint8_t(c));
  return escaped;
}

[[noreturn]] static void abortOn(const Outcome &outcome, StringRef signature) {
  errs() << "==loopfuzz== ERROR: "
         << (outcome.kind == Kind::Internal
                 ? "loopfuzz itself crashed, not MLIR"
                 : "a new finding")
         << "\nSUMMARY: " << escapeControls(signature) << "\n"
         << escapeControls(outcome.detail) << "\n"
         << outcome.blamed.str();
  abort();
}

void AbortingReporter::report(const Outcome &failure, bool isIntroduced) {
  std::optional<std::string> signature = getImmediateSignature(failure);
  if (failure.kind == Kind::Internal)
    abortOn(failure, *signature);
  if (signature && known.contains(*signature))
    return;

  Outcome confirmed = checker.confirm(failure.blamed);
  if (!isFinding(confirmed.kind))
    return;
  // Within the 25 s that fuzzing services allow one input.
  constexpr std::chrono::seconds budget(5);
  Finding finding = cantFail(reduceFinding(checker, confirmed, budget));
  if (!known.contains(finding.signature))
    abortOn(finding.outcome, finding.signature);
}

std::unique_ptr<Reporter>
loopfuzz::makeAbortingReporter(Checker &checker, StringRef regressions) {
  return std::make_unique<AbortingReporter>(checker, regressions);
}
