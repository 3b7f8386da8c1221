// Edits the IR and the pipeline of a case, never its bytes. Each result is
// valid, has a pipeline that ends in `pass`, and is the same for the same seed.

#ifndef LOOPFUZZ_FUZZERS_MUTATORS_MUTATE_H
#define LOOPFUZZ_FUZZERS_MUTATORS_MUTATE_H

#include "catalog/Catalog.h"
#include "ir/Draft.h"

namespace loopfuzz {

/// `original` may be any IR, with any pipeline or none. With a `donor`, the
/// first edit brings in some of its code. Returns nothing if no edit kept the
/// IR valid.
std::optional<Draft> mutateDraft(const Draft &original, const Draft *donor,
                                 const PassEntry &pass, uint64_t seed);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_MUTATORS_MUTATE_H
