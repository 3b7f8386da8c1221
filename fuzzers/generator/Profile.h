// What one case is made of: its pipeline, and a random subset of the features
// that leans towards the needs of that pipeline's first pass.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_PROFILE_H
#define LOOPFUZZ_FUZZERS_GENERATOR_PROFILE_H

#include "fuzzers/generator/Random.h"
#include "harness/catalog/Catalog.h"

#include <bitset>

namespace loopfuzz {

class Profile {
public:
  /// For a pipeline of passes from the catalog.
  Profile(const Pipeline &pipeline, Random &random);

  bool has(Feature feature) const { return enabled[unsigned(feature)]; }
  bool needs(Feature feature) const { return needed[unsigned(feature)]; }
  void set(Feature feature, bool on) { enabled[unsigned(feature)] = on; }

  /// How many values a typical loop runs through.
  int64_t extent;
  /// How many perfectly nested loops the pipeline's options ask for, or 0.
  unsigned nestDepth = 0;

private:
  std::bitset<numFeatures> enabled, needed;
};

/// The pass with random valid options.
PassCall makeCall(const PassEntry &pass, Random &random);

/// Mostly `pass` alone; else a few passes that lead up to it.
Pipeline makePipeline(const PassEntry &pass, Random &random);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_PROFILE_H
