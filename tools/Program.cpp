// The instrumented MLIR makes a program 200 MB large. So one program is every
// target and both tools, and goes by the name that it is run under.

#include "tools/Program.h"

#include "catalog/Catalog.h"
#include "dialects/Modules.h"
#include "fuzzers/engine/Target.h"
#include "llvm/Support/CommandLine.h"

#include <cerrno>

using namespace llvm;
using namespace loopfuzz;

/// They belong to loopfuzz-case, and would take the place of a file's name.
static void removeSubcommands() {
  struct Removable : cl::SubCommand {
    using SubCommand::unregisterSubCommand;
  };
  for (cl::SubCommand *command : to_vector(cl::getRegisteredSubcommands()))
    if (!command->getName().empty())
      (command->*&Removable::unregisterSubCommand)();
}

// The linker's --wrap puts this in front of the fuzzing engine's own `main`.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" int __real_main(int argc, char **argv);
extern "C" int __wrap_main(int argc, char **argv) {
  loadModules();
  StringRef name = program_invocation_short_name;
  if (name.ends_with("-case"))
    return runCaseTool(argc, argv);
  if (name.ends_with("-opt")) {
    removeSubcommands();
    return runOptTool(argc, argv);
  }
  if (getPassesOf(getTargetName()).empty() &&
      none_of(ArrayRef(argv, argc),
              [](StringRef word) { return word.starts_with("--pass="); })) {
    errs() << name << ": the catalog has no passes for a target '"
           << getTargetName()
           << "': give --pass=NAME, or run this program under a target's "
              "name, such as loopfuzz-loops\n";
    return 2;
  }
  return __real_main(argc, argv);
}
// NOLINTEND(bugprone-reserved-identifier)
