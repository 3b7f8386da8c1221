// Runs another program, which may hang, start others, or print without end.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_PROCESS_H
#define LOOPFUZZ_HARNESS_SANDBOX_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace loopfuzz {

struct Ending {
  enum class Cause : char { Exit, Signal, Time, NoStart };
  Cause cause;
  /// The exit code, the signal, or the errno of the failed start.
  int code;

  bool isExit(int exitCode) const {
    return cause == Cause::Exit && code == exitCode;
  }
  std::string str() const;
};

/// Gets a stream piece by piece.
using Sink = llvm::function_ref<void(llvm::StringRef)>;

/// `command` starts with the program's path, and `seconds` are by the clock.
/// No process that the program started outlives this call, or this process.
Ending runProcess(llvm::ArrayRef<llvm::StringRef> command,
                  llvm::StringRef input, double seconds, Sink output,
                  Sink errors);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_PROCESS_H
