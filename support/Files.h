#ifndef LOOPFUZZ_SUPPORT_FILES_H
#define LOOPFUZZ_SUPPORT_FILES_H

#include "llvm/Support/Error.h"

namespace loopfuzz {

/// Replaces the file at once, so that no reader sees a part of it.
llvm::Error writeFile(const llvm::Twine &path, llvm::StringRef text);

/// Never replaces a file. Succeeds if the file already holds `text`, and fails
/// with `file_exists` if it holds anything else.
std::error_code writeNewFile(const llvm::Twine &path, llvm::StringRef text);

} // namespace loopfuzz

#endif // LOOPFUZZ_SUPPORT_FILES_H
