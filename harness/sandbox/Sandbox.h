// All work on IR happens in a worker, a fork of this process. When the worker
// dies, the next job starts another, so the caller's state outlives any crash.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_SANDBOX_H
#define LOOPFUZZ_HARNESS_SANDBOX_SANDBOX_H

#include "harness/sandbox/Trap.h"
#include "mlir/IR/MLIRContext.h"

#include <string>
#include <sys/resource.h>
#include <vector>

namespace loopfuzz {

using Message = std::vector<std::string>;

/// `channel` is a socket. Both fail once its other end has closed.
bool sendMessage(int channel, const Message &message);
std::optional<Message> receiveMessage(int channel);

/// A fork has its parent's addresses, so a job travels as a pointer.
using Job = Message (*)(mlir::MLIRContext &context, const Message &request);

/// Plain data as a part of a message.
template <typename T>
std::string pack(const T &value) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {reinterpret_cast<const char *>(&value), sizeof(T)};
}

template <typename T>
T unpack(const std::string &bytes) {
  T value;
  std::memcpy(static_cast<void *>(&value), bytes.data(), sizeof(T));
  return value;
}

class Sandbox {
public:
  Sandbox();
  ~Sandbox();

  /// Returns nothing if the worker died; `getDeath` then says how.
  std::optional<Message> run(Job job, const Message &request);
  const Death &getDeath() const { return shared->death; }

  /// Makes the next job run in a fresh process.
  void stopWorker();

  /// Of this process and all its workers, past and present, and their tools.
  double getCpuSeconds() const;
  /// At most this much of it went to restarts: the forks, and all the time that
  /// past workers spent in the kernel, faulting pages in and tearing them down.
  double getRestartSeconds() const { return restartSeconds; }

private:
  struct Shared {
    Death death;
    /// The dialects that the worker has loaded, each followed by a space.
    char dialects[2048];
    /// Of the programs that the worker has run.
    rusage tools;
  };

  std::optional<Message> runOnce(Job job, const Message &request);
  void startWorker();
  [[noreturn]] void serve();
  int reapWorker();

  std::unique_ptr<mlir::MLIRContext> context;
  Shared *shared;
  pid_t worker = 0;
  int channel = -1;
  unsigned jobsOfWorker = 0;
  double restartSeconds = 0;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_SANDBOX_H
