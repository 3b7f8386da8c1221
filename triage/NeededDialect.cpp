#include "triage/NeededDialect.h"

using namespace mlir;
using namespace loopfuzz;

/// The parser loads the dialect that an attribute's name begins with.
static std::string nameDialect(Worker &worker, const std::string &ir,
                               const std::string &dialect) {
  Module module = worker.parse(ir);
  (*module)->setAttr(dialect + ".loaded", UnitAttr::get(&worker.getContext()));
  return printModule(*module);
}

Case loopfuzz::loadNeededDialect(Checker &checker, const Outcome &failure) {
  // These two take long to show, or show only by chance.
  if (failure.kind == Kind::Hang || failure.kind == Kind::Nondeterministic)
    return failure.blamed;
  Request request = Request().lookingFor(failure.kind);
  request.run.setup = Setup::Bare;
  if (checker.check(failure.blamed, request).failsLike(failure))
    return failure.blamed;
  for (StringRef dialect : getCommonDialects()) {
    std::optional<std::string> ir = checker.getSandbox().call(
        nameDialect, failure.blamed.ir, dialect.str());
    if (!ir)
      break;
    Case named{*ir, failure.blamed.pipeline};
    if (checker.check(named, request).failsLike(failure))
      return named;
  }
  return failure.blamed;
}
