// Another build of loopfuzz, which answers from a long-lived process of its
// loopfuzz-case.

#ifndef LOOPFUZZ_BUILDS_OTHERBUILD_H
#define LOOPFUZZ_BUILDS_OTHERBUILD_H

#include "harness/checker/Checker.h"

namespace loopfuzz {

/// A case to check, in either build.
struct Query {
  Case subject;
  Request request;
  /// Other than 0, it asks for a fresh worker with a heap of its own.
  uint64_t heapSeed = 0;

  Outcome answer(Checker &checker) const;
};

class OtherBuild {
public:
  /// `program` is its loopfuzz-case, and `tool` its `--opt`.
  OtherBuild(llvm::StringRef program, llvm::StringRef tool);
  OtherBuild(const OtherBuild &) = delete;
  ~OtherBuild();

  Outcome ask(const Query &query);
  /// Whether its passes come from the same version of MLIR as this build's.
  bool hasSameMlir() const { return isSameMlir; }

  /// The other end: answers until standard input closes.
  static llvm::Error serve(Checker &checker);

private:
  template <typename Reply>
  Reply receive();

  pid_t server = 0;
  int channel = -1;
  bool isSameMlir;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_BUILDS_OTHERBUILD_H
