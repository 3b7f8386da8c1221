#include "harness/catalog/Catalog.h"
#include "tools/loopfuzz-case/Command.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace loopfuzz;

static Error printCatalog() {
  json::Array passes;
  for (const PassEntry &pass : getCatalog())
    passes.push_back(
        json::Object{{"name", pass.name}, {"target", pass.target}});
  outs() << json::Value(std::move(passes)) << '\n';
  return Error::success();
}

static Error printUnavailable() {
  outs() << json::Value(json::Array(getUnavailable())) << '\n';
  return Error::success();
}

static Command unavailable("unavailable",
                           "List what this MLIR lacks of the catalog, as JSON",
                           printUnavailable);
static Command command("catalog", "List the passes under test, as JSON",
                       printCatalog);
