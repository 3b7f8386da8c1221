// All work on IR happens in a worker, a fork of this process. When the worker
// dies, the next job starts another, so the caller's state outlives any crash.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_SANDBOX_H
#define LOOPFUZZ_HARNESS_SANDBOX_SANDBOX_H

#include "harness/sandbox/Trap.h"
#include "harness/sandbox/Wire.h"
#include "harness/sandbox/Worker.h"

#include <sys/resource.h>

namespace loopfuzz {

/// `channel` is a socket. Fails once its other end has closed.
bool sendAll(int channel, llvm::StringRef bytes);

class Sandbox {
public:
  Sandbox();
  ~Sandbox();

  /// Calls `job` in the worker. Returns nothing if the worker died; `getDeath`
  /// then says how.
  template <typename Result, typename... Parameters>
  std::optional<Result> call(Result (*job)(Worker &, Parameters...),
                             const std::decay_t<Parameters> &...arguments) {
    Dispatch dispatch = [](Worker &worker, wire::Reader &request) {
      auto sameJob = request.take<Result (*)(Worker &, Parameters...)>();
      // Braces make them be read from left to right.
      std::tuple<Worker &, std::decay_t<Parameters>...> received{
          worker, request.take<std::decay_t<Parameters>>()...};
      return wire::encode(std::apply(sameJob, received));
    };
    std::optional<std::string> reply =
        exchange(wire::encode(dispatch, job, arguments...));
    if (!reply)
      return std::nullopt;
    return std::optional<Result>(std::in_place,
                                 wire::Reader(*reply).take<Result>());
  }
  const Death &getDeath() const { return shared->death; }

  /// Makes the next job run in a fresh process.
  void stopWorker();

  /// Of this process and all its workers, past and present, and their tools.
  double getCpuSeconds() const;
  /// At most this much of it went to restarts: the forks, and all the time that
  /// past workers spent in the kernel, faulting pages in and tearing them down.
  double getRestartSeconds() const { return restartSeconds; }

private:
  using Dispatch = std::string (*)(Worker &, wire::Reader &request);

  struct Shared {
    Death death;
    /// The dialects that the worker has loaded, each followed by a space.
    char dialects[2048];
    /// Of the programs that the worker has run.
    rusage tools;
  };

  std::optional<std::string> exchange(llvm::StringRef request);
  std::optional<std::string> exchangeOnce(llvm::StringRef request);
  void startWorker();
  [[noreturn]] void serve();
  int reapWorker();

  /// Each fork starts with a copy of it.
  Worker worker;
  Shared *shared;
  pid_t process = 0;
  int channel = -1;
  unsigned jobsOfWorker = 0;
  double restartSeconds = 0;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_SANDBOX_H
