// The one table of the passes under test. Adding a pass is adding an entry.

#ifndef LOOPFUZZ_HARNESS_CATALOG_CATALOG_H
#define LOOPFUZZ_HARNESS_CATALOG_CATALOG_H

#include "harness/Pipeline.h"
#include "harness/interpreter/Assumptions.h"

namespace loopfuzz {

struct PassEntry {
  /// As in a pipeline.
  llvm::StringRef name;
  /// The fuzz target that runs it.
  llvm::StringRef target;
  /// The op that it is nested in; empty for a pass on the module.
  llvm::StringRef anchor;
  /// What MLIR lets the pass take for granted, if anything.
  Precondition precondition = nullptr;
};

llvm::ArrayRef<PassEntry> getCatalog();

/// Null if the catalog has no such pass.
const PassEntry *findPass(llvm::StringRef name);

/// The passes of a target; empty if there is no such target.
std::vector<const PassEntry *> getPassesOf(llvm::StringRef target);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CATALOG_CATALOG_H
