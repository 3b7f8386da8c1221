// How to make one case. A recipe gives the same case in any worker, so a case
// that has killed its worker need never have been printed.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_RECIPE_H
#define LOOPFUZZ_FUZZERS_ENGINE_RECIPE_H

#include "catalog/Catalog.h"
#include "harness/sandbox/Worker.h"
#include "ir/Draft.h"

namespace loopfuzz {

struct Recipe {
  const PassEntry *pass;
  /// If not empty, the only passes that may run besides those that prepare
  /// `pass`.
  std::vector<const PassEntry *> allowedPasses;
  uint64_t seed;
  /// The case to mutate, and one to take code from. With no `base`, or one that
  /// cannot be mutated, a case is generated.
  std::optional<Case> base, donor;
  /// A generated case is the smallest of this many.
  unsigned draws = 1;

  Draft makeDraft(Worker &worker) const;
  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.pass, self.allowedPasses, self.seed, self.base,
                    self.donor, self.draws);
  }
};

/// Drops the calls that a recipe with this pass and these allowed passes may
/// not have.
void keepAllowed(Pipeline &pipeline, const PassEntry &pass,
                 llvm::ArrayRef<const PassEntry *> allowedPasses);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_RECIPE_H
