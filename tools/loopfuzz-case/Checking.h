// What the subcommands that run passes have in common.

#ifndef LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_CHECKING_H
#define LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_CHECKING_H

#include "harness/checker/Checker.h"
#include "support/Messages.h"
#include "tools/loopfuzz-case/Command.h"

namespace loopfuzz {

struct CheckingOptions {
  explicit CheckingOptions(Command &command);

  /// Reads a case, with the pipeline that the options give if they give one.
  llvm::Expected<Case> read(llvm::StringRef path) const;
  llvm::Expected<Case> readResolved(llvm::StringRef path,
                                    Checker &checker) const;
  /// What a file does in a fresh process; `bad-input` if it cannot be run.
  Outcome confirm(llvm::StringRef path, Checker &checker) const;

  llvm::cl::opt<std::string> pipeline, tool;
};

struct OtherBuildOptions {
  explicit OtherBuildOptions(Command &command);

  llvm::cl::opt<std::string> program, tool;
};

/// IR that has no pipeline gets no reproducer resource.
std::string printCase(const Case &subject);

/// With what the `loopfuzz` command needs besides the outcome itself.
llvm::json::Object describeOutcome(const Outcome &outcome, Checker &checker);

} // namespace loopfuzz

#endif // LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_CHECKING_H
