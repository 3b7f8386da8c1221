#include "support/Error.h"

using namespace llvm;
using namespace loopfuzz;

namespace {
/// An error code survives being wrapped in a file's name.
struct ProblemCategory : std::error_category {
  const char *name() const noexcept override { return "loopfuzz"; }
  std::string message(int code) const override {
    return getName(Problem(code)).str();
  }
};
} // namespace

static const ProblemCategory problems;

StringRef loopfuzz::getName(Problem problem) {
  static constexpr const char *names[] = {
      "other", "pipeline-syntax", "unknown-pass", "pass-options", "pass-setup"};
  return names[static_cast<int>(problem)];
}

Error loopfuzz::makeError(const Twine &message, Problem problem) {
  return make_error<StringError>(
      message, std::error_code(static_cast<int>(problem), problems));
}

Refusal Refusal::take(Error error) {
  Refusal refusal;
  handleAllErrors(std::move(error), [&](const ErrorInfoBase &info) {
    if (std::error_code code = info.convertToErrorCode();
        code.category() == problems)
      refusal.problem = Problem(code.value());
    refusal.message = info.message();
  });
  return refusal;
}
