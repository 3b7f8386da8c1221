// Makes new cases. They are valid by construction, and the same for the same
// seed.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_GENERATOR_H
#define LOOPFUZZ_FUZZERS_GENERATOR_GENERATOR_H

#include "catalog/Catalog.h"
#include "fuzzers/generator/Random.h"
#include "ir/Draft.h"

namespace loopfuzz {

/// A case whose pipeline ends in `pass`, with the IR that the pass needs.
Draft generateDraft(mlir::MLIRContext &context, const PassEntry &pass,
                    uint64_t seed);

/// Brings up to date what depends on the whole module, such as a transform
/// script. It runs after a module is generated, and after it is mutated.
using Finisher = void (*)(mlir::ModuleOp module, const Pipeline &pipeline,
                          Random &random);
void addFinisher(Finisher finisher);
void finishModule(mlir::ModuleOp module, const Pipeline &pipeline,
                  Random &random);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_GENERATOR_H
