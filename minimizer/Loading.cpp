#include "minimizer/Loading.h"

using namespace mlir;
using namespace loopfuzz;

/// The parser loads the dialect that an attribute's name begins with.
static Message nameDialectJob(MLIRContext &context, const Message &request) {
  Module module = llvm::cantFail(parseModule(request[0], context));
  (*module)->setAttr(request[1] + ".loaded", UnitAttr::get(&context));
  return {printModule(*module)};
}

Case loopfuzz::loadNeededDialect(Checker &checker, const Outcome &failure) {
  // These two take long to show, or show only by chance.
  if (failure.kind == Kind::Hang || failure.kind == Kind::Nondeterministic)
    return failure.blamed;
  Rigor rigor = Rigor::forConfirming();
  rigor.only = failure.kind;
  rigor.bare = true;
  if (checker.check(failure.blamed, rigor).failsLike(failure))
    return failure.blamed;
  for (StringRef dialect : getCommonDialects()) {
    std::optional<Message> reply = checker.getSandbox().run(
        nameDialectJob, {failure.blamed.ir, dialect.str()});
    if (!reply)
      break;
    Case named{reply->front(), failure.blamed.pipeline};
    if (checker.check(named, rigor).failsLike(failure))
      return named;
  }
  return failure.blamed;
}
