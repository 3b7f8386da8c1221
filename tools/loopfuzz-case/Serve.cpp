#include "builds/OtherBuild.h"
#include "tools/loopfuzz-case/Checking.h"

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("serve", "Be the other build of a comparison", run);
static CheckingOptions options(command);

static Error run() {
  Checker checker(options.tool);
  return OtherBuild::serve(checker);
}
