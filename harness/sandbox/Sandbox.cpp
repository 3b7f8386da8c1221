#include "harness/sandbox/Sandbox.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace loopfuzz;
using llvm::sys::RetryAfterSignal;

/// A context never frees a type or an attribute, so workers retire.
static constexpr unsigned jobsPerWorker = 8000;

bool loopfuzz::sendAll(int channel, StringRef bytes) {
  for (StringRef rest = bytes; !rest.empty();) {
    ssize_t count = RetryAfterSignal(-1, ::send, channel, rest.data(),
                                     rest.size(), MSG_NOSIGNAL);
    if (count <= 0)
      return false;
    rest = rest.drop_front(count);
  }
  return true;
}

static bool receiveBytes(int channel, std::string &bytes, size_t size) {
  bytes.resize(size);
  for (size_t done = 0; done < size;) {
    ssize_t count =
        RetryAfterSignal(-1, ::read, channel, bytes.data() + done, size - done);
    if (count <= 0)
      return false;
    done += count;
  }
  return true;
}

static bool sendFrame(int channel, StringRef bytes) {
  return sendAll(channel, wire::encode(bytes.size()).append(bytes));
}

static std::optional<std::string> receiveFrame(int channel) {
  std::string bytes;
  if (!receiveBytes(channel, bytes, sizeof(size_t)) ||
      !receiveBytes(channel, bytes, wire::Reader(bytes).take<size_t>()))
    return std::nullopt;
  return bytes;
}

static double readClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static double getCpuSecondsOf(pid_t process) {
  clockid_t clock;
  return clock_getcpuclockid(process, &clock) == 0 ? readClock(clock) : 0;
}

static double toSeconds(timeval time) {
  return time.tv_sec + time.tv_usec / 1e6;
}

static double toSeconds(const rusage &usage) {
  return toSeconds(usage.ru_utime) + toSeconds(usage.ru_stime);
}

[[noreturn]] static void failToStart() {
  llvm::reportFatalUsageError("cannot start a worker: " +
                              Twine(llvm::sys::StrError()));
}

Sandbox::Sandbox() {
  void *memory = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    failToStart();
  shared = static_cast<Shared *>(memory);
}

Sandbox::~Sandbox() {
  stopWorker();
  munmap(shared, sizeof(Shared));
}

void Sandbox::startWorker() {
  double start = readClock(CLOCK_THREAD_CPUTIME_ID);
  // What the last worker had to load, the next one inherits.
  for (StringRef dialect : llvm::split(shared->dialects, ' '))
    worker.getContext().getOrLoadDialect(dialect);

  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    failToStart();
  process = fork();
  if (process < 0)
    failToStart();
  close(ends[process == 0 ? 0 : 1]);
  channel = ends[process == 0 ? 1 : 0];
  if (process == 0)
    serve();
  jobsOfWorker = 0;
  restartSeconds += readClock(CLOCK_THREAD_CPUTIME_ID) - start;
}

void Sandbox::serve() {
  // A worker ends with its parent, and by no other signal from outside.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  signal(SIGINT, SIG_IGN);
  signal(SIGTERM, SIG_IGN);
  int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
  for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(nowhere, stream);
  installTrap(shared->death);

  while (std::optional<std::string> bytes = receiveFrame(channel)) {
    enterPhase(Phase::Harness, harnessSeconds);
    wire::Reader request(*bytes);
    std::string reply = request.take<Dispatch>()(worker, request);

    std::string dialects;
    for (Dialect *dialect : worker.getContext().getLoadedDialects())
      dialects.append(dialect->getNamespace()).push_back(' ');
    dialects.copy(shared->dialects, sizeof(shared->dialects) - 1);
    getrusage(RUSAGE_CHILDREN, &shared->tools);
    sendFrame(channel, reply);
  }
  _exit(0);
}

int Sandbox::reapWorker() {
  int status = 0;
  rusage usage{};
  RetryAfterSignal(-1, ::wait4, process, &status, 0, &usage);
  restartSeconds +=
      toSeconds(usage.ru_stime) - toSeconds(shared->tools.ru_stime);
  shared->tools = {};
  close(channel);
  process = 0;
  return status;
}

void Sandbox::stopWorker() {
  if (process == 0)
    return;
  kill(process, SIGKILL);
  reapWorker();
}

std::optional<std::string> Sandbox::exchange(StringRef request) {
  std::optional<std::string> reply = exchangeOnce(request);
  // A worker that was killed from outside says nothing about its job.
  if (!reply && StringRef(getDeath().summary) == "KILL")
    return exchangeOnce(request);
  return reply;
}

std::optional<std::string> Sandbox::exchangeOnce(StringRef request) {
  if (jobsOfWorker++ >= jobsPerWorker)
    stopWorker();
  if (process == 0)
    startWorker();
  shared->death = Death();
  if (sendFrame(channel, request))
    if (std::optional<std::string> reply = receiveFrame(channel))
      return reply;

  int status = reapWorker();
  Death &death = shared->death;
  if (!*death.summary) {
    // Nothing in a pass sends SIGKILL: it came from outside.
    if (WTERMSIG(status) == SIGKILL)
      death.phase = Phase::Harness;
    death.cause = Death::Cause::Fault;
    snprintf(death.summary, sizeof(death.summary), "%s",
             WIFSIGNALED(status) ? sigabbrev_np(WTERMSIG(status)) : "exit");
    snprintf(death.message, sizeof(death.message),
             "The worker ended by %s, with no stack.", death.summary);
  }
  return std::nullopt;
}

double Sandbox::getCpuSeconds() const {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  return readClock(CLOCK_PROCESS_CPUTIME_ID) + toSeconds(children) +
         (process ? getCpuSecondsOf(process) + toSeconds(shared->tools) : 0);
}
