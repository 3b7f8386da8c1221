#ifndef LOOPFUZZ_FUZZERS_ENGINE_TARGET_H
#define LOOPFUZZ_FUZZERS_ENGINE_TARGET_H

namespace loopfuzz {

/// Its name in the catalog, from the name that the program is run under.
extern const char *const targetName;

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_TARGET_H
