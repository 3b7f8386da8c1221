// Inside a worker: turns each way of dying into a record for the parent.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_TRAP_H
#define LOOPFUZZ_HARNESS_SANDBOX_TRAP_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace loopfuzz {

/// Whose code a worker is running, and so who is to blame if it dies.
enum class Phase : char { Harness, ReadingInput, Pass, ReadingOutput };

/// Plain data, since it lives in memory that the two processes share.
struct Death {
  enum class Cause : char { Assertion, Fault, Time, Memory };
  struct Stack {
    uintptr_t addresses[128];
    unsigned depth;
    llvm::ArrayRef<uintptr_t> get() const { return {addresses, depth}; }
  };

  Phase phase;
  /// The pass that ran last, where the parent cannot know it.
  char pass[128];
  /// The CPU time that the phase was given.
  double seconds;
  Cause cause;
  /// What went wrong, free of values that vary from case to case.
  char summary[512];
  /// The whole message.
  char message[2048];
  Stack stack;
  /// For a use after free, if ASan keeps such stacks: where it was freed.
  Stack freedAt;
};

/// From now on the process fills `record` and exits when it crashes, runs out
/// of time or takes too much memory.
void installTrap(Death &record);

/// Gives the code that follows `seconds` of CPU time.
void enterPhase(Phase phase, double seconds);

void notePass(llvm::StringRef name);

/// Runs `work`, and returns false if it failed an assertion. The record is then
/// filled, and all that `work` held is leaked. This spares the cost of a new
/// worker, but what the process does from then on is only a hint.
bool surviveAssertion(llvm::function_ref<void()> work);

/// Ample for the harness's work on any case that it accepts.
constexpr double harnessSeconds = 120;

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_TRAP_H
