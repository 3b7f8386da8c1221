// What one case is made of: its pipeline, and a random subset of the features
// that leans towards the needs of that pipeline's first pass.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_PROFILE_H
#define LOOPFUZZ_FUZZERS_GENERATOR_PROFILE_H

#include "catalog/Catalog.h"
#include "fuzzers/generator/Random.h"

#include "llvm/ADT/BitVector.h"

namespace loopfuzz {

class Profile {
public:
  /// For a pipeline of passes from the catalog.
  Profile(const Pipeline &pipeline, Random &random);

  bool has(Feature feature) const { return enabled[feature.getNumber()]; }
  bool needs(Feature feature) const { return needed[feature.getNumber()]; }
  void set(Feature feature, bool on) { enabled[feature.getNumber()] = on; }
  /// Whether loops and accesses should mostly be affine ones.
  bool suggestsAffine() const;

  /// How many values a typical loop runs through.
  int64_t extent;
  /// How many perfectly nested loops the pipeline's options ask for, or 0.
  unsigned nestDepth = 0;

private:
  void pickTraits(Random &random);
  void pickNeeds(const PassEntry &aim, Random &random);

  llvm::BitVector enabled{Feature::getCount()}, needed{Feature::getCount()};
};

/// The pass with random valid options.
PassCall makeCall(const PassEntry &pass, Random &random);

/// Mostly `pass` alone; else a few passes that lead up to it.
Pipeline makePipeline(const PassEntry &pass, Random &random);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_PROFILE_H
