// loopfuzz-case does all of the `loopfuzz` command's work that touches IR. Each
// subcommand is a file that declares one Command.

#ifndef LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_COMMAND_H
#define LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_COMMAND_H

#include "ir/Case.h"
#include "llvm/Support/CommandLine.h"

namespace loopfuzz {

/// An error from `run` goes to standard error, and makes the exit code 2.
struct Command : llvm::cl::SubCommand {
  Command(llvm::StringRef name, llvm::StringRef description,
          llvm::Error (*run)());
  llvm::Error (*run)();
};

/// The options of the subcommands that write cases into a folder.
struct WritingOptions {
  explicit WritingOptions(Command &command);

  llvm::Error write(unsigned number, llvm::StringRef pass,
                    const Case &made) const;

  llvm::cl::opt<unsigned> count;
  llvm::cl::opt<uint64_t> seed;
  llvm::cl::opt<std::string> folder;
};

/// Reads a case from a file, or from standard input for "-".
llvm::Expected<Case> readCase(llvm::StringRef path);

} // namespace loopfuzz

#endif // LOOPFUZZ_TOOLS_LOOPFUZZ_CASE_COMMAND_H
