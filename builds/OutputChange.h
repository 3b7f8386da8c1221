// What a change does to the output of one pass on one input. `FailureChange`
// is about failures; this is about the cases that fail in neither build.

#ifndef LOOPFUZZ_BUILDS_OUTPUTCHANGE_H
#define LOOPFUZZ_BUILDS_OUTPUTCHANGE_H

#include "builds/BuildPair.h"

namespace loopfuzz {

/// `before` is of the other build, and `after` of this one.
struct OutputChange {
  enum class Effect : char {
    None,
    /// Only this build fails. It is for `FailureChange` to confirm that.
    Fails,
    /// The other build transforms the input, and this one leaves it or
    /// declines.
    Lost,
    /// The other build fails, and this one leaves the input or declines.
    Avoided,
    /// This build writes other IR, which the interpreter finds equal to the
    /// input, or cannot compare with it.
    Compared,
    Uncompared
  };
  Effect effect;
  /// Whether the other build changes the IR, and no oracle objects.
  bool transformedBefore;
  Outcome before, after;
};

/// `step` has one pass.
OutputChange findOutputChange(Checker &checker, BuildPair &builds,
                              const Case &step);

} // namespace loopfuzz

#endif // LOOPFUZZ_BUILDS_OUTPUTCHANGE_H
