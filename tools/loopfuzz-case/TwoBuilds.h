// The options of the subcommands that run cases on two builds.

#ifndef LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_TWOBUILDS_H
#define LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_TWOBUILDS_H

#include "tools/loopfuzz-case/Checking.h"

namespace loopfuzz {

struct TwoBuildOptions : CheckingOptions {
  explicit TwoBuildOptions(Command &command)
      : CheckingOptions(command), other(command),
        files(llvm::cl::sub(command), llvm::cl::Positional, llvm::cl::OneOrMore,
              llvm::cl::desc("<case>...")),
        changedLines("changed-lines", llvm::cl::sub(command),
                     llvm::cl::desc("A file of the changed lines")) {}

  OtherBuildOptions other;
  llvm::cl::list<std::string> files;
  llvm::cl::opt<std::string> changedLines;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_TWOBUILDS_H
