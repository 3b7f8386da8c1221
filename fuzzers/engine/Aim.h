// Tells from a case's coverage how near its passes came to the lines of a
// change. It only steers: the optimiser blurs which block holds which line.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_AIM_H
#define LOOPFUZZ_FUZZERS_ENGINE_AIM_H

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

class Aim {
public:
  /// Each line of the file at `path` is `SOURCE:LINE`, with the source as the
  /// debug information names it. Line 0 names a source that was compiled anew.
  /// With no path, every case counts as reaching the change.
  explicit Aim(llvm::StringRef path);

  Reach getReach(const std::string &counters) const;

  /// Those that the counters stand for, each as `SOURCE:LINE`.
  std::vector<std::string> getChangedLines(const std::string &counters) const;

private:
  /// By counter.
  std::vector<Reach> reaches;
  std::map<unsigned, std::vector<std::string>> changedLinesOf;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_AIM_H
