// Prints each file as MLIR does, so that two spellings of one program are
// equal: without its comments, its names for values and aliases, and its
// module's own name and attributes. A file that does not parse gives null.

#include "tools/loopfuzz-case/Checking.h"

using namespace llvm;
using namespace loopfuzz;

static Error run();
static Command command("print", "Print IR in one spelling", run);
static cl::list<std::string> files(cl::sub(command), cl::Positional,
                                   cl::OneOrMore, cl::desc("<case>..."));

static std::optional<std::string> printPlainly(Worker &worker,
                                               const std::string &ir) {
  loopfuzz::Module module = worker.parse(ir);
  if (!module)
    return std::nullopt;
  module->removeSymNameAttr();
  (*module)->setDiscardableAttrs(ArrayRef<mlir::NamedAttribute>());
  return printModule(*module);
}

static Error run() {
  Sandbox sandbox;
  for (StringRef file : files) {
    json::Value ir = nullptr;
    if (auto subject = expectedToOptional(readCase(file)))
      if (auto printed = sandbox.call(printPlainly, subject->ir);
          printed && *printed)
        ir = toJsonText(**printed);
    printMessage(json::Object{{"ir", std::move(ir)}});
  }
  return Error::success();
}
