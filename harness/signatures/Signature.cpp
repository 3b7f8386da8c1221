#include "harness/signatures/Signature.h"

#include "harness/Context.h"

#include <set>

using namespace mlir;
using namespace loopfuzz;

static Message describeJob(MLIRContext &context, const Message &request) {
  Module input = llvm::cantFail(parseModule(request[0], context));
  std::set<std::string> names;
  input->getBody()->walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::IsTerminator>())
      names.insert(op->getName().getStringRef().str());
  });
  return {llvm::join(names, " ")};
}

std::optional<std::string>
loopfuzz::getImmediateSignature(const Verdict &verdict) {
  if (verdict.kind != Kind::Crash && verdict.kind != Kind::Internal)
    return std::nullopt;
  return (getName(verdict.kind) + ": " + verdict.symptom).str();
}

std::string loopfuzz::computeSignature(Checker &checker,
                                       const Outcome &reduced) {
  if (std::optional<std::string> signature = getImmediateSignature(reduced))
    return *signature;
  std::string prefix =
      (getName(reduced.kind) + ": " + reduced.getPass() + ": ").str();
  if (reduced.kind == Kind::InvalidIR)
    return prefix + reduced.symptom;
  auto reply = checker.getSandbox().run(describeJob, {reduced.blamed.ir});
  return prefix + (reply ? reply->front() : reduced.symptom);
}
