// The one table of the passes under test. Adding a pass is adding an entry.

#ifndef LOOPFUZZ_HARNESS_CATALOG_CATALOG_H
#define LOOPFUZZ_HARNESS_CATALOG_CATALOG_H

#include "harness/Pipeline.h"
#include "harness/catalog/Feature.h"
#include "harness/interpreter/Assumptions.h"

namespace loopfuzz {

struct OptionRange {
  llvm::StringRef key;
  /// The valid values, with `|` between them. After a space, a value may set
  /// another option that has to agree with it.
  llvm::StringRef values;
  /// How often the option is given at all.
  unsigned percent = 50;
};

struct PassEntry {
  /// As in a pipeline.
  llvm::StringRef name;
  /// The fuzz target that runs it.
  llvm::StringRef target;
  /// The op that it is nested in; empty for a pass on the module.
  llvm::StringRef anchor;
  /// The IR that makes it act. Each case has one of these constructs at least,
  /// and most cases have the traits. Naming a construct twice doubles its
  /// share.
  std::vector<Feature> needs;
  std::vector<OptionRange> options;
  /// Passes whose output is IR that it needs.
  std::vector<llvm::StringRef> preparedBy;
  /// IR on which it mostly declines or stops early; few cases have it.
  std::vector<Feature> avoids;
  /// One of the project's own passes, which stock mlir-opt does not have.
  bool ours = false;
  /// An access that is affine in disguise must come out as an affine op.
  bool promisesRaising = false;
  /// What MLIR lets the pass take for granted, if anything.
  Precondition precondition = nullptr;
};

/// With only the passes and options that this MLIR has.
llvm::ArrayRef<PassEntry> getCatalog();

/// The others, as `pass`, `pass{key}` or `pass{key=value}`.
llvm::ArrayRef<std::string> getUnavailable();

/// Null if the catalog has no such pass.
const PassEntry *findPass(llvm::StringRef name);

/// The passes of a target; empty if there is no such target.
std::vector<const PassEntry *> getPassesOf(llvm::StringRef target);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CATALOG_CATALOG_H
