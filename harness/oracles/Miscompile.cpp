// A pass's output must refine its input.

#include "harness/oracles/Oracle.h"

#include "harness/interpreter/Preconditions.h"

using namespace loopfuzz;

Verdict loopfuzz::describeComparison(const Comparison &comparison) {
  // In the order of the results.
  constexpr Kind kinds[] = {Kind::Clean, Kind::Miscompile, Kind::Undefined,
                            Kind::Unchecked};
  Verdict verdict{kinds[int(comparison.result)], comparison.symptom,
                  comparison.detail};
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

std::optional<Verdict>
loopfuzz::checkRefinement(const Transformation &transformation) {
  return describeComparison(
      compare(transformation.input, transformation.output,
              preconditions::gather(transformation.input, transformation.call),
              transformation.effort));
}
