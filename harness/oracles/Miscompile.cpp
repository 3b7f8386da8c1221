// A pass's output must refine its input.

#include "harness/oracles/Oracle.h"

#include "harness/interpreter/Preconditions.h"

using namespace loopfuzz;

std::optional<Verdict>
loopfuzz::checkRefinement(const Transformation &transformation) {
  Assumptions assumptions =
      preconditions::gather(transformation.input, transformation.call);

  Comparison comparison = compare(transformation.input, transformation.output,
                                  assumptions, transformation.effort);
  switch (comparison.result) {
  case Comparison::Result::Refines:
    return std::nullopt;
  case Comparison::Result::Differs:
    return Verdict{Kind::Miscompile, comparison.symptom, comparison.detail};
  case Comparison::Result::Undefined:
    return Verdict{Kind::Undefined, "", comparison.detail};
  case Comparison::Result::Unchecked:
    return Verdict{Kind::Unchecked, "", comparison.detail};
  }
  llvm_unreachable("unknown result");
}
