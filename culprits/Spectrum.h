// Runs variants of a failing case, to see which of the pass's code goes with
// the failure: the faulty code runs in every variant that fails, and in fewer
// of those that pass.

#ifndef LOOPFUZZ_CULPRITS_SPECTRUM_H
#define LOOPFUZZ_CULPRITS_SPECTRUM_H

#include "harness/checker/Checker.h"

namespace loopfuzz {

class Spectrum {
public:
  /// The same failure always gets the same variants.
  Spectrum(Checker &checker, const Outcome &failure);

  struct Suspect {
    /// A function, and its most suspicious line.
    Frame place;
    /// How many of the failing and of the passing variants run that line.
    unsigned failing, passing;
  };

  /// The functions that `coverage` shows and that `isCandidate`, the most
  /// suspicious first.
  std::vector<Suspect>
  rank(llvm::ArrayRef<CounterHit> coverage,
       llvm::function_ref<bool(const Frame &)> isCandidate) const;

  /// Of the failing case itself. Empty if MLIR is not instrumented.
  Coverage coverage;
  /// The case itself counts as one that fails.
  unsigned numFailing = 0, numPassing = 0;

private:
  struct Runs {
    unsigned failing = 0, passing = 0;
  };
  llvm::DenseMap<unsigned, Runs> runsOfEdge;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_CULPRITS_SPECTRUM_H
