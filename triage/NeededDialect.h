// Workers have the common dialects loaded, while mlir-opt loads only those that
// the input and the pass name. A pass can tell: canonicalize, for one, applies
// the patterns of every dialect that is loaded.

#ifndef LOOPFUZZ_TRIAGE_NEEDEDDIALECT_H
#define LOOPFUZZ_TRIAGE_NEEDEDDIALECT_H

#include "harness/checker/Checker.h"

namespace loopfuzz {

/// If `failure` shows only with a dialect that its case does not load, returns
/// the case with an attribute that loads it. Else returns the case as it is.
Case loadNeededDialect(Checker &checker, const Outcome &failure);

} // namespace loopfuzz

#endif // LOOPFUZZ_TRIAGE_NEEDEDDIALECT_H
