// The data flow that makes a result depend on the work done.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_DATAFLOW_H
#define LOOPFUZZ_FUZZERS_GENERATOR_DATAFLOW_H

#include "fuzzers/generator/BuilderPart.h"

namespace loopfuzz {

class DataFlow : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  /// Up to `most` values for a region to carry or yield, if the case has such.
  Values pickCarried(unsigned most);
  /// What a region yields in place of `previous`.
  Values advance(mlir::ValueRange previous);
  /// Makes the unused scalars that it added to this block show in memory or in
  /// the results.
  void observeUnused();
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_DATAFLOW_H
