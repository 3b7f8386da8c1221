// Finds the rewrite that makes a right program wrong.

#ifndef LOOPFUZZ_CULPRITS_GUILTYREWRITE_H
#define LOOPFUZZ_CULPRITS_GUILTYREWRITE_H

#include "culprits/Trace.h"
#include "harness/checker/Checker.h"

namespace loopfuzz {

struct GuiltyRewrite {
  Rewrite rewrite;
  /// In the custom syntax, where the IR is valid.
  std::string before, after;
};

/// For a miscompile, the first rewrite after which the program differs from the
/// input. For invalid IR, the one from which on it stays invalid.
std::optional<GuiltyRewrite> findGuiltyRewrite(Checker &checker,
                                               const Outcome &failure);

} // namespace loopfuzz

#endif // LOOPFUZZ_CULPRITS_GUILTYREWRITE_H
