// Says of each file, in one line of JSON, what keeps it from being a corpus
// entry, or which entries can be made of it. No pass runs.

#include "catalog/Catalog.h"
#include "ir/Context.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "tools/loopfuzz-case/Checking.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace loopfuzz;
namespace cl = llvm::cl;

static llvm::Error run();
static Command command("entries", "Read files for a corpus", run);
static cl::list<std::string> files(cl::sub(command), cl::Positional,
                                   cl::OneOrMore, cl::desc("<file>..."));
static cl::opt<bool> divide("divide", cl::sub(command),
                            cl::desc("Make an entry of each function"));

/// `root` and the symbols that it needs, however indirectly.
static llvm::SetVector<Operation *> gatherNeeds(Operation *root,
                                                SymbolTable &symbols) {
  llvm::SetVector<Operation *> needs;
  needs.insert(root);
  for (size_t i = 0; i < needs.size(); ++i)
    needs[i]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        if (Operation *symbol = symbols.lookup(name.getRootReference()))
          needs.insert(symbol);
      });
    });
  return needs;
}

/// Not a declaration, and not a transform script, which no mutator understands.
static bool holdsCode(Operation *root) {
  return root
      ->walk([](FunctionOpInterface function) {
        return function.isExternal() ||
                       function->getName().getDialectNamespace() == "transform"
                   ? WalkResult::advance()
                   : WalkResult::interrupt();
      })
      .wasInterrupted();
}

/// A mutation touches one function, and an execution pays for all of them.
/// Empty if the module has to stay whole.
static std::vector<std::string> divideModule(ModuleOp module) {
  if (llvm::any_of(module.getOps(),
                   [](Operation &op) { return !op.use_empty(); }))
    return {};
  std::vector<std::string> parts;
  SymbolTable symbols(module);
  DenseSet<Operation *> taken;
  // Callers mostly follow their callees, which then need no entry of their own.
  for (Operation &root : llvm::reverse(*module.getBody())) {
    if (taken.contains(&root) || !holdsCode(&root))
      continue;
    Module part = module.cloneWithoutRegions();
    Block &body = part->getBodyRegion().emplaceBlock();
    for (Operation *op : gatherNeeds(&root, symbols)) {
      body.push_front(op->clone());
      taken.insert(op);
    }
    if (failed(verify(*part)))
      continue;
    // MLIR cannot read all that it prints.
    std::string text = printModule(*part);
    if (llvm::expectedToOptional(parseModule(text, *module.getContext())))
      parts.push_back(std::move(text));
  }
  return parts;
}

namespace {
struct Reading {
  /// Empty if the IR is valid.
  std::string error;
  std::vector<std::string> parts;

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.error, self.parts);
  }
};
} // namespace

static Reading readParts(Worker &worker, const std::string &ir) {
  llvm::Expected<Module> module = parseModule(ir, worker.getContext());
  if (!module)
    return {llvm::toString(module.takeError())};
  if (!divide)
    return {};
  std::vector<std::string> parts = divideModule(**module);
  return {"", parts.empty() ? std::vector{ir} : parts};
}

static llvm::Expected<llvm::json::Array> readEntries(StringRef file,
                                                     Sandbox &sandbox) {
  llvm::Expected<Case> whole =
      Case::read(file, divide ? limits::fileBytes : limits::entryBytes);
  if (!whole)
    return whole.takeError();
  std::optional<Reading> reading = sandbox.call(readParts, whole->ir);
  if (!reading)
    reading = {std::string("MLIR fails while it reads it: ") +
               sandbox.getDeath().message};
  if (!reading->error.empty())
    return llvm::createFileError(file, makeError(reading->error));

  for (PassCall &call : whole->pipeline)
    if (const PassEntry *pass = findPass(call.name);
        pass && call.nesting.empty() && !pass->anchor.empty())
      call.nesting = {pass->anchor.str()};
  llvm::json::Array entries;
  for (const std::string &ir : reading->parts)
    entries.push_back(toJsonText(printCase({ir, whole->pipeline})));
  return entries;
}

static llvm::Error run() {
  Sandbox sandbox;
  for (StringRef file : files) {
    llvm::Expected<llvm::json::Array> entries = readEntries(file, sandbox);
    if (entries)
      printMessage(llvm::json::Object{{"entries", std::move(*entries)}});
    else
      printMessage(llvm::json::Object{
          {"problem", toJsonText(llvm::toString(entries.takeError()))}});
  }
  return llvm::Error::success();
}
