#ifndef LOOPFUZZ_FUZZERS_ENGINE_TARGET_H
#define LOOPFUZZ_FUZZERS_ENGINE_TARGET_H

namespace loopfuzz {

/// Each target's own file defines this: its name in the catalog.
extern const char *const targetName;

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_TARGET_H
