// Makes new cases. They are valid by construction, and the same for the same
// seed.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_GENERATOR_H
#define LOOPFUZZ_FUZZERS_GENERATOR_GENERATOR_H

#include "harness/Draft.h"
#include "harness/catalog/Catalog.h"

namespace loopfuzz {

/// A case whose pipeline ends in `pass`, with the IR that the pass needs.
Draft generateDraft(mlir::MLIRContext &context, const PassEntry &pass,
                    uint64_t seed);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_GENERATOR_H
