#include "tools/loopfuzz-case/Command.h"

#include "llvm/Support/MemoryBuffer.h"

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

Expected<Case> loopfuzz::readCase(StringRef path) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return createFileError(path, file.getError());
  return Case::parse((*file)->getBuffer());
}

Error loopfuzz::writeFile(const Twine &path, StringRef text) {
  return writeToOutput(path.str(), [&](raw_ostream &os) {
    os << text;
    return Error::success();
  });
}

int main(int argc, char **argv) {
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
