// A pass's output must refine its input.

#include "harness/oracles/Oracle.h"

#include "catalog/Catalog.h"

using namespace loopfuzz;

Verdict loopfuzz::describeComparison(const Comparison &comparison) {
  // In the order of the results.
  constexpr Kind kinds[] = {Kind::Clean, Kind::Miscompile, Kind::Undefined,
                            Kind::Unchecked};
  Verdict verdict{kinds[int(comparison.result)], comparison.symptom,
                  comparison.detail};
  verdict.unknownName = comparison.unknownName;
  for (const auto &[rule, difference] : comparison.excused) {
    verdict.excuses.add(rule);
    if (verdict.kind != Kind::Miscompile)
      verdict.detail +=
          (llvm::Twine(verdict.detail.empty() ? "" : "\n") +
           "Excused by the rule " + getEntry(rule).name + ": " + difference)
              .str();
  }
  return verdict;
}

static std::optional<Verdict>
checkRefinement(const Transformation &transformation) {
  return describeComparison(
      compare(transformation.input, transformation.output,
              gatherAssumptions(transformation.input, transformation.call),
              transformation.effort));
}

const Oracle loopfuzz::refinementOracle{
    "refinement", Kind::Miscompile, checkRefinement, {.change = true}};
