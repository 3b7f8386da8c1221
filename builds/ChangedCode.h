// Tells from a case's coverage how near its passes came to the lines of a
// change. It only steers: the optimiser blurs which block holds which line.

#ifndef LOOPFUZZ_BUILDS_CHANGEDCODE_H
#define LOOPFUZZ_BUILDS_CHANGEDCODE_H

#include "harness/sandbox/Counters.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <vector>

namespace loopfuzz {

/// Coverage shows all but the last, which takes a run of the other build.
enum class Reach : char {
  Nothing,
  SameFile,
  Nearby,
  ChangedLine,
  ChangedOutput
};

llvm::StringRef getName(Reach reach);

class ChangedCode {
public:
  /// Each line of the file at `path` is `SOURCE:LINE`, with the source as the
  /// debug information names it. Line 0 names a source that was compiled anew.
  /// With no path, every case counts as reaching the change.
  explicit ChangedCode(llvm::StringRef path);

  Reach getReach(llvm::ArrayRef<CounterHit> coverage) const;

  /// Those that the coverage shows, each as `SOURCE:LINE`.
  std::vector<std::string>
  getChangedLines(llvm::ArrayRef<CounterHit> coverage) const;

private:
  /// By counter.
  std::vector<Reach> reaches;
  std::map<unsigned, std::vector<std::string>> changedLinesOf;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_BUILDS_CHANGEDCODE_H
