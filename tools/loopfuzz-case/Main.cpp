#include "tools/loopfuzz-case/Command.h"

#include "support/Files.h"
#include "support/Limits.h"
#include "tools/Program.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <csignal>
#include <sys/prctl.h>

using namespace llvm;
using namespace loopfuzz;

static std::vector<Command *> &getCommands() {
  static std::vector<Command *> commands;
  return commands;
}

Command::Command(StringRef name, StringRef description, Error (*run)())
    : SubCommand(name, description), run(run) {
  getCommands().push_back(this);
}

WritingOptions::WritingOptions(Command &command)
    : count("count", cl::desc("How many cases"), cl::init(100),
            cl::sub(command)),
      seed("seed", cl::desc("The same seed, the same cases"), cl::sub(command)),
      folder("out", cl::desc("Where to write them"), cl::Required,
             cl::sub(command)) {}

Error WritingOptions::write(unsigned number, StringRef pass,
                            const Case &made) const {
  if (std::error_code error = sys::fs::create_directories(folder))
    return createFileError(folder, error);
  std::string text = made.str();
  std::string stem = formatv("{0}/{1,0+6}-{2}", folder, number, pass);
  std::error_code error = writeNewFile(stem + ".mlir", text);
  // Another seed's case has the plain name.
  if (error == std::errc::file_exists) {
    stem += formatv("-{0:x-16}", xxh3_64bits(text));
    error = writeNewFile(stem + ".mlir", text);
  }
  return error ? createFileError(stem + ".mlir", error) : Error::success();
}

Expected<Case> loopfuzz::readCase(StringRef path) {
  return Case::read(path, limits::fileBytes);
}

int loopfuzz::runCaseTool(int argc, char **argv) {
  // No signal to the `loopfuzz` command's process group reaches this program.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  if (!cl::ParseCommandLineOptions(argc, argv, "loopfuzz's IR tool\n", &errs()))
    return 2;
  for (Command *command : getCommands())
    if (*command) {
      ExitOnError("", 2)(command->run());
      return 0;
    }
  cl::PrintHelpMessage();
  return 2;
}
