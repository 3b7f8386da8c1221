// Prints the signatures that a regression makes known, as one line of JSON.

#include "tools/loopfuzz-case/Checking.h"
#include "triage/Renewal.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("known", "Say what a regression's OPEN lines stand for",
                       run);
static cl::opt<std::string> file(cl::sub(command), cl::Positional, cl::Required,
                                 cl::desc("<regression>"));

static Error run() {
  auto regression = MemoryBuffer::getFile(file);
  if (!regression)
    return createFileError(file, regression.getError());
  Checker checker;
  json::Array known;
  for (StringRef signature :
       readOpenSignatures(checker, (*regression)->getBuffer()))
    known.push_back(toJsonText(signature));
  printMessage(json::Object{{"signatures", std::move(known)}});
  return Error::success();
}
