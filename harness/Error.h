#ifndef LOOPFUZZ_HARNESS_ERROR_H
#define LOOPFUZZ_HARNESS_ERROR_H

#include "llvm/Support/Error.h"

namespace loopfuzz {

/// An error whose message is written for the user.
inline llvm::Error makeError(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_ERROR_H
