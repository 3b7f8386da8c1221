// Which frames of a stack can be to blame.

#ifndef LOOPFUZZ_CULPRITS_PLACES_H
#define LOOPFUZZ_CULPRITS_PLACES_H

#include "harness/sandbox/Stack.h"

namespace loopfuzz {

/// The innermost frame that is neither a utility, nor a driver of rewrites, nor
/// loopfuzz's own.
std::optional<Frame> findPassCode(const Stack &stack);

/// Whether it belongs to the definition of an op. Passes call such code all the
/// time, so that it runs says little.
bool isOpCode(const Frame &frame);

} // namespace loopfuzz

#endif // LOOPFUZZ_CULPRITS_PLACES_H
