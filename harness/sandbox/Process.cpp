// The program is the child of a keeper, a fork of this process. The keeper
// adopts the program's orphans, so it can find and kill even those that leave
// their process group, as `timeout` does. It lives on if this process is
// killed, for just long enough to do that.

#include "harness/sandbox/Process.h"

#include "harness/sandbox/Wire.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace loopfuzz;
using Cause = Ending::Cause;
using Clock = std::chrono::steady_clock;

/// Tells the keeper that time is up, or that its parent has died.
static constexpr int stopSignal = SIGHUP;

std::string Ending::str() const {
  switch (cause) {
  case Cause::Exit:
    return "exit code " + std::to_string(code);
  case Cause::Signal:
    return strsignal(code);
  case Cause::Time:
    return "it does not end";
  case Cause::NoStart:
    return sys::StrError(code);
  }
}

static void killChildren() {
  std::error_code error;
  for (sys::fs::directory_iterator entry("/proc", error), end;
       entry != end && !error; entry.increment(error)) {
    // Only a child of this process can be waited for.
    siginfo_t info;
    if (pid_t process;
        !sys::path::filename(entry->path()).getAsInteger(10, process) &&
        waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) == 0)
      kill(process, SIGKILL);
  }
}

static void killDescendants() {
  // Each child that dies leaves its own children to the keeper.
  for (pid_t ended; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;)
    if (ended == 0) {
      killChildren();
      wait(nullptr);
    }
}

/// Runs in the keeper. `streams` become the program's standard ones.
static Ending keep(ArrayRef<StringRef> command, ArrayRef<int> streams,
                   pid_t parent) {
  sigset_t awaited, original;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, stopSignal);
  sigprocmask(SIG_BLOCK, &awaited, &original);
  // A kill of the parent's process group must spare the keeper.
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, stopSignal);
  if (getppid() != parent)
    return {Cause::Time, 0};

  std::vector<std::string> words(command.begin(), command.end());
  std::vector<char *> arguments(words.size() + 1);
  transform(words, arguments.begin(),
            [](std::string &word) { return word.data(); });
  posix_spawn_file_actions_t redirections;
  posix_spawn_file_actions_init(&redirections);
  for (auto [standard, stream] : enumerate(streams))
    posix_spawn_file_actions_adddup2(&redirections, stream, standard);
  // In a group of its own, a wrapper's `kill 0` spares the keeper too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &original);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  pid_t program;
  if (int error = posix_spawn(&program, arguments[0], &redirections,
                              &attributes, arguments.data(), environ))
    return {Cause::NoStart, error};

  int status;
  while (waitpid(program, &status, WNOHANG) != program)
    if (sigwaitinfo(&awaited, nullptr) == stopSignal)
      return {Cause::Time, 0};
  return WIFEXITED(status) ? Ending{Cause::Exit, WEXITSTATUS(status)}
                           : Ending{Cause::Signal, WTERMSIG(status)};
}

static int orFail(int result) {
  if (result < 0)
    reportFatalUsageError("cannot start a program: " + Twine(sys::StrError()));
  return result;
}

Ending loopfuzz::runProcess(ArrayRef<StringRef> command, StringRef input,
                            double seconds, Sink output, Sink errors) {
  int inputFile = orFail(memfd_create("input", MFD_CLOEXEC));
  raw_fd_ostream(inputFile, /*shouldClose=*/false) << input;
  lseek(inputFile, 0, SEEK_SET);
  // The program's two streams, and the keeper's word on how it ended.
  std::array<pollfd, 3> readers;
  std::array<int, 3> writers;
  for (auto [reader, writer] : zip(readers, writers)) {
    int ends[2];
    orFail(pipe2(ends, O_CLOEXEC));
    reader = {ends[0], POLLIN, 0};
    writer = ends[1];
  }

  pid_t parent = getpid(), keeper = orFail(fork());
  if (keeper == 0) {
    Ending ending = keep(command, {inputFile, writers[0], writers[1]}, parent);
    killDescendants();
    _exit(write(writers[2], &ending, sizeof(ending)) < 0);
  }
  close(inputFile);
  for_each(writers, close);

  Ending ending{Cause::Signal, SIGKILL};
  auto takeEnding = [&](StringRef data) {
    ending = wire::Reader(data).take<Ending>();
  };
  Sink sinks[] = {output, errors, takeEnding};
  auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
  for (;;) {
    if (Clock::now() > deadline)
      kill(keeper, stopSignal);
    // Once the keeper has gone, only what is in the pipes is left to read.
    bool hasEnded = readers.back().fd < 0;
    constexpr int millisecondsPerCheck = 100;
    int ready = poll(readers.data(), readers.size(),
                     hasEnded ? 0 : millisecondsPerCheck);
    if (hasEnded && ready == 0)
      break;
    for (auto [reader, sink] : zip(readers, sinks)) {
      if (ready <= 0 || !reader.revents)
        continue;
      char piece[1 << 16];
      if (ssize_t size = read(reader.fd, piece, sizeof(piece)); size > 0)
        sink(StringRef(piece, size));
      else
        close(std::exchange(reader.fd, -1));
    }
  }
  for (pollfd reader : readers)
    close(reader.fd);
  sys::RetryAfterSignal(-1, ::waitpid, keeper, nullptr, 0);
  return ending;
}
