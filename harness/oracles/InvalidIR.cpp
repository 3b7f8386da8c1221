// A pass that succeeds must leave IR that verifies, prints and parses back.

#include "harness/oracles/Oracle.h"

#include "harness/oracles/Diagnostics.h"
#include "ir/Context.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace loopfuzz;

Verdict loopfuzz::describeInvalidIR(StringRef error) {
  // One fault trips over whichever op happens to be near, so the symptom leaves
  // the op's name out.
  std::string symptom = generalizeMessage(error);
  StringRef complaint = symptom;
  complaint.consume_front("op ");
  return {Kind::InvalidIR, complaint.str(), error.str()};
}

std::optional<Verdict> loopfuzz::checkVerifies(ModuleOp output) {
  FirstError error(output.getContext());
  if (failed(verify(output)))
    return describeInvalidIR(error.getMessage());
  return std::nullopt;
}

std::optional<Verdict> loopfuzz::checkParsesBack(StringRef text,
                                                 MLIRContext &context) {
  llvm::Expected<Module> parsed = parseExactly(text, context);
  if (parsed)
    return std::nullopt;
  std::string error = llvm::toString(parsed.takeError());
  Verdict verdict = describeInvalidIR(StringRef(error).split(": ").second);
  verdict.symptom.insert(0, "does not parse back: ");
  verdict.detail =
      "The output does not parse back: " + error + "\n" + text.str();
  return verdict;
}
