// Prints what a tool says to --version, as one line of JSON.

#include "harness/sandbox/Process.h"
#include "tools/loopfuzz-case/Checking.h"

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("tool-version", "Ask a tool for its version", run);
static cl::opt<std::string> tool(cl::sub(command), cl::Positional, cl::Required,
                                 cl::desc("<tool>"));

static Error run() {
  constexpr double seconds = 10;
  constexpr size_t maxBytes = 1 << 16;
  std::string text;
  runProcess(
      {tool, "--version"}, "", seconds,
      [&](StringRef piece) {
        text += piece.take_front(maxBytes - text.size());
      },
      [](StringRef) {});
  printMessage(json::Object{{"text", toJsonText(text)}});
  return Error::success();
}
