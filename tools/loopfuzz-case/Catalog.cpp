#include "catalog/Catalog.h"
#include "fuzzers/generator/Validity.h"
#include "support/Messages.h"
#include "tools/loopfuzz-case/Command.h"

using namespace llvm;
using namespace loopfuzz;

static Error printCatalog() {
  json::Array passes, avoided;
  for (const PassEntry &pass : getCatalog())
    passes.push_back(
        json::Object{{"name", pass.name}, {"target", pass.target}});
  for (const AvoidedFault &fault : getAvoidedFaults())
    avoided.push_back(json::Object{{"regression", fault.regression},
                                   {"is_fixed", fault.isFixed()}});
  printMessage(json::Object{{"passes", std::move(passes)},
                            {"unavailable", json::Array(getUnavailable())},
                            {"avoided", std::move(avoided)}});
  return Error::success();
}

static Command command("catalog",
                       "List the passes under test, what this MLIR lacks of "
                       "them, and the faults that the generator avoids",
                       printCatalog);
