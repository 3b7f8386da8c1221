#include "ir/Context.h"

#include "passes/Passes.h"
#include "support/Error.h"
#include "versions/Respelling.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

using namespace mlir;
using namespace loopfuzz;

DialectRegistry &loopfuzz::getRegistry() {
  static DialectRegistry *registry = [] {
    registerAllPasses();
    registerLoopfuzzPasses();
    auto *all = new DialectRegistry;
    registerAllDialects(*all);
    registerAllExtensions(*all);
    registerAllGPUToLLVMIRTranslations(*all);
    return all;
  }();
  return *registry;
}

static std::vector<StringRef> commonDialects;

void loopfuzz::addCommonDialect(StringRef name) {
  commonDialects.push_back(name);
}

ArrayRef<StringRef> loopfuzz::getCommonDialects() { return commonDialects; }

std::unique_ptr<MLIRContext> loopfuzz::makeBareContext() {
  auto context = std::make_unique<MLIRContext>(
      getRegistry(), MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  return context;
}

std::unique_ptr<MLIRContext> loopfuzz::makeContext() {
  std::unique_ptr<MLIRContext> context = makeBareContext();
  for (StringRef dialect : getCommonDialects())
    context->getOrLoadDialect(dialect);
  return context;
}

FirstError::FirstError(MLIRContext *context)
    : ScopedDiagnosticHandler(context) {
  setHandler([this](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error ||
        !message.empty())
      return;
    message = diagnostic.str();
    if (auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
      line = place.getLine();
  });
}

std::string FirstError::getLocatedMessage() const {
  return line ? "line " + std::to_string(line) + ": " + message : message;
}

llvm::Expected<Module> loopfuzz::parseExactly(StringRef ir,
                                              MLIRContext &context) {
  FirstError error(&context);
  // The lexer relies on a final null character, and reads past it if the text
  // is cut off in a string that no line break ends.
  Module module =
      parseSourceString<ModuleOp>((ir + "\n").str(), ParserConfig(&context));
  if (!module)
    return makeError(error.getLocatedMessage());
  return module;
}

llvm::Expected<Module> loopfuzz::parseModule(StringRef ir,
                                             MLIRContext &context) {
  Module module;
  auto read = [&](StringRef text) {
    return llvm::toString(parseExactly(text, context).moveInto(module));
  };
  std::string error = read(ir);
  tryOtherSpellings(ir, error, read);
  if (!module)
    return makeError(error);
  return module;
}

std::string loopfuzz::printModule(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  // Local scope spares the printer a first pass over the IR for aliases, but it
  // leaves out resource blobs.
  module->print(os, OpPrintingFlags().assumeVerified().useLocalScope());
  if (StringRef(text).contains("dense_resource<")) {
    text.clear();
    module->print(os, OpPrintingFlags().assumeVerified());
  }
  return text;
}

unsigned loopfuzz::countOps(ModuleOp module) {
  unsigned count = 0;
  module.getBody()->walk(
      [&](Operation *op) { count += !op->hasTrait<OpTrait::IsTerminator>(); });
  return count;
}
