// An affine access that is disguised in an equivalent form must come back
// affine from a pass that promises to raise it.

#include "harness/oracles/Oracle.h"

#include "catalog/Catalog.h"
#include "harness/oracles/Disguise.h"
#include "ir/Context.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace loopfuzz;

static size_t countPlainAccesses(StringRef ir) {
  return ir.count("memref.load ") + ir.count("memref.store ");
}

static std::optional<Verdict>
checkRaising(const Transformation &transformation) {
  if (!describePass(transformation.call.name).promisesRaising)
    return std::nullopt;

  ArrayRef<Disguise> disguises = getDisguises();
  if (transformation.effort == Effort::Quick)
    disguises = disguises.slice(
        llvm::xxh3_64bits(transformation.inputText) % disguises.size(), 1);

  // What the pass leaves of the plain input was never affine.
  size_t expected = countPlainAccesses(transformation.outputText);
  for (const Disguise &disguise : disguises) {
    Module disguised = cast<ModuleOp>(transformation.input->clone());
    if (!disguiseAccesses(*disguised, disguise))
      return std::nullopt;
    std::string text = printModule(*disguised);
    std::optional<std::string> raised = transformation.runPassOn(text);
    if (raised && countPlainAccesses(*raised) <= expected)
      continue;
    return Verdict{Kind::MissedRaise, disguise.name.str(),
                   llvm::formatv("Accesses in this form of the input are not "
                                 "raised again:\n{0}\nThe pass leaves:\n{1}",
                                 text, raised.value_or("(it failed)"))};
  }
  return std::nullopt;
}

const Oracle loopfuzz::raisingOracle{
    "raising", Kind::MissedRaise, checkRaising, {.text = true}};
