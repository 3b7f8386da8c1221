// The passes under test. The dialects' modules and a user's fuzzer add them.

#ifndef LOOPFUZZ_CATALOG_CATALOG_H
#define LOOPFUZZ_CATALOG_CATALOG_H

#include "catalog/Entry.h"

namespace loopfuzz {

/// In the order in which they are listed.
namespace targets {
inline constexpr llvm::StringLiteral conversion = "conversion",
                                     raising = "raising", folding = "folding",
                                     gpuMapping = "gpu-mapping",
                                     loops = "loops";
/// Runs the passes of another project.
inline constexpr llvm::StringLiteral custom = "custom";
} // namespace targets

/// Only before the catalog is first read. An entry without a target says what
/// is known of a pass that is not fuzzed.
PassEntry &addEntry(PassEntry entry);

/// The passes that are fuzzed, with only those passes and options that this
/// MLIR has.
llvm::ArrayRef<PassEntry> getCatalog();

/// The others, as `pass`, `pass{key}` or `pass{key=value}`.
llvm::ArrayRef<std::string> getUnavailable();

/// Null if the catalog has no such pass.
const PassEntry *findPass(llvm::StringRef name);

/// What is known of any pass, fuzzed or not. The defaults are safe for one that
/// has no entry.
const PassEntry &describePass(llvm::StringRef name);

/// The passes of a target; empty if there is no such target.
std::vector<const PassEntry *> getPassesOf(llvm::StringRef target);

/// The pass whose entry says that it runs every op's folders.
const PassEntry &getFoldingPass();

/// What their entries let these passes assume about `input`.
Assumptions gatherAssumptions(mlir::ModuleOp input,
                              llvm::ArrayRef<PassCall> passes);

} // namespace loopfuzz

#endif // LOOPFUZZ_CATALOG_CATALOG_H
