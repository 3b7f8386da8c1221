// Each folder here is a module: all that loopfuzz knows of one dialect.

#ifndef LOOPFUZZ_DIALECTS_MODULES_H
#define LOOPFUZZ_DIALECTS_MODULES_H

namespace loopfuzz {

class Fuzzer;

#define MODULE(Name) void add##Name##Module(Fuzzer &fuzzer);
#include "dialects/List.inc"
#undef MODULE

/// Adds each module, and then a user's fuzzer. A program does this first.
void loadModules();

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_MODULES_H
