// Names the code that is wrong.

#ifndef LOOPFUZZ_CULPRITS_CULPRIT_H
#define LOOPFUZZ_CULPRITS_CULPRIT_H

#include "harness/checker/Checker.h"
#include "llvm/Support/JSON.h"

namespace loopfuzz {

struct Culprit {
  enum class Evidence : char {
    /// The pass crashed there.
    Stack,
    /// The program was right before one rewrite, and wrong after it.
    Rewrite,
    /// A guess, from the code that failing and passing variants run.
    Coverage
  };

  /// A pattern, a folder or a function. Without debug information it has no
  /// file.
  Frame place;
  Evidence evidence;
  /// For people: how it was found, and how sure that is.
  std::string explanation;
  /// The IR around the one rewrite, if there is one.
  std::string before, after;
};

llvm::json::Value toJSON(const Culprit &culprit);

/// `failure` should be small. Of a pass in another tool, only a crash has a
/// culprit.
std::optional<Culprit> findCulprit(Checker &checker, const Outcome &failure);

} // namespace loopfuzz

#endif // LOOPFUZZ_CULPRITS_CULPRIT_H
