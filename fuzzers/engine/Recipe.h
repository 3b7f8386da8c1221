// How to make one case. A recipe gives the same case in any worker, so a case
// that has killed its worker need never have been printed.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_RECIPE_H
#define LOOPFUZZ_FUZZERS_ENGINE_RECIPE_H

#include "harness/Checker.h"
#include "harness/catalog/Catalog.h"

namespace loopfuzz {

struct Recipe {
  const PassEntry *pass;
  /// If not empty, the only passes that may run besides those that prepare
  /// `pass`. Workers read it at its address, so it is older than all of them.
  llvm::ArrayRef<const PassEntry *> company;
  uint64_t seed;
  /// The case to mutate, and one to take code from. With no `base`, or one that
  /// cannot be mutated, a case is generated.
  llvm::StringRef base, donor;
  /// A generated case is the smallest of this many.
  unsigned draws = 1;

  Outcome screen(Checker &checker) const;
  /// Nothing if the worker died.
  std::optional<std::string> write(Sandbox &sandbox) const;
};

/// Drops the calls that a recipe with this pass and company may not have.
void keepCompany(Pipeline &pipeline, const PassEntry &pass,
                 llvm::ArrayRef<const PassEntry *> company);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_RECIPE_H
