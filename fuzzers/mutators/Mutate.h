// Edits the IR and the pipeline of a case, never its bytes. Each result is
// valid, has a pipeline that ends in `pass`, and is the same for the same seed.

#ifndef LOOPFUZZ_FUZZERS_MUTATORS_MUTATE_H
#define LOOPFUZZ_FUZZERS_MUTATORS_MUTATE_H

#include "harness/Case.h"
#include "harness/catalog/Catalog.h"

namespace loopfuzz {

/// `original` may be any IR, with any pipeline or none. Returns nothing if it
/// does not parse, or if no edit kept it valid.
std::optional<Case> mutateCase(mlir::MLIRContext &context, const Case &original,
                               const PassEntry &pass, uint64_t seed);

/// As `mutateCase`, by moving code of `donor` into `original`.
std::optional<Case> spliceCases(mlir::MLIRContext &context,
                                const Case &original, const Case &donor,
                                const PassEntry &pass, uint64_t seed);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_MUTATORS_MUTATE_H
