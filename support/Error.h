// Errors whose messages are written for the user.

#ifndef LOOPFUZZ_SUPPORT_ERROR_H
#define LOOPFUZZ_SUPPORT_ERROR_H

#include "llvm/Support/Error.h"

namespace loopfuzz {

/// What is wrong with an input, for programs. They never read the message.
enum class Problem : char {
  Other,
  /// The text is no pipeline.
  PipelineSyntax,
  UnknownPass,
  /// The pass exists, but does not take these options as they are written.
  PassOptions,
  /// The pass cannot be set up for another reason.
  PassSetup
};

llvm::StringRef getName(Problem problem);

llvm::Error makeError(const llvm::Twine &message,
                      Problem problem = Problem::Other);

/// An error as plain data.
struct Refusal {
  Problem problem = Problem::Other;
  std::string message;

  static Refusal take(llvm::Error error);
  llvm::Error toError() const { return makeError(message, problem); }
  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.problem, self.message);
  }
};

} // namespace loopfuzz

#endif // LOOPFUZZ_SUPPORT_ERROR_H
