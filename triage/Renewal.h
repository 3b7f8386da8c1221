// Regressions outlive the way in which signatures are made. One that does not
// say `// SIGNATURES: 2` has OPEN lines of the first scheme.

#ifndef LOOPFUZZ_TRIAGE_RENEWAL_H
#define LOOPFUZZ_TRIAGE_RENEWAL_H

#include "harness/checker/Checker.h"

namespace loopfuzz {

/// The signatures that a regression makes known: its OPEN lines and, if those
/// are of the first scheme, what they stand for today. That may take a
/// reduction of its case.
std::vector<std::string> readOpenSignatures(Checker &checker,
                                            llvm::StringRef regression);

} // namespace loopfuzz

#endif // LOOPFUZZ_TRIAGE_RENEWAL_H
