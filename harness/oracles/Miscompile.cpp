// A pass's output must refine its input.

#include "harness/oracles/Oracle.h"

#include "harness/catalog/Catalog.h"

using namespace loopfuzz;

std::optional<Verdict>
loopfuzz::checkRefinement(const Transformation &transformation) {
  Assumptions assumptions;
  const PassEntry *pass = findPass(transformation.call.name);
  if (pass && pass->precondition)
    pass->precondition(transformation.input, transformation.call, assumptions);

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
