#include "harness/sandbox/Trap.h"

#include "llvm/Support/ErrorHandling.h"

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <sanitizer/asan_interface.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

using namespace loopfuzz;

static constexpr int ticksPerSecond = 50;
static constexpr long maxResidentKiB = 2L << 20;

static Death *record;
static std::atomic<long> ticksLeft;
static std::jmp_buf *landing;

static _Unwind_Reason_Code addFrame(_Unwind_Context *frame, void *) {
  int interrupted = 0;
  uintptr_t address = _Unwind_GetIPInfo(frame, &interrupted);
  Death::Stack &stack = record->stack;
  // The frames above one that a signal interrupted are the handler's.
  if (interrupted)
    stack.depth = 0;
  stack.addresses[stack.depth++] = interrupted ? address : address - 1;
  return stack.depth < std::size(stack.addresses) ? _URC_NO_REASON
                                                  : _URC_END_OF_STACK;
}

/// Allocates nothing: the heap may be what is broken.
[[noreturn]] static void die(Death::Cause cause, const char *summary,
                             const char *message) {
  if (!record) {
    fprintf(stderr, "%s\n", message);
    abort();
  }
  ticksLeft = ticksPerSecond;
  record->cause = cause;
  strncpy(record->summary, summary, sizeof(record->summary) - 1);
  strncpy(record->message, message, sizeof(record->message) - 1);
  _Unwind_Backtrace(addFrame, nullptr);
  if (landing && cause == Death::Cause::Assertion)
    std::longjmp(*landing, 1);
  _exit(1);
}

[[noreturn]] static void failAssertion(const char *file, unsigned line,
                                       const char *condition) {
  char message[sizeof(record->message)];
  snprintf(message, sizeof(message), "%s:%u: Assertion `%s' failed.", file,
           line, condition);
  die(Death::Cause::Assertion, condition, message);
}

static void onSignal(int signal, siginfo_t *info, void *context) {
  auto &registers = static_cast<ucontext_t *>(context)->uc_mcontext;
#if defined(__x86_64__)
  intptr_t stackPointer = registers.gregs[REG_RSP];
#else
  intptr_t stackPointer = registers.sp;
#endif
  if (signal == SIGSEGV && std::abs(reinterpret_cast<intptr_t>(info->si_addr) -
                                    stackPointer) < 1 << 16)
    die(Death::Cause::Fault, "stack-overflow", "The stack overflowed.");
  char message[100];
  // That of another signal is the instruction's, which differs in each run.
  if (signal == SIGSEGV || signal == SIGBUS)
    snprintf(message, sizeof(message), "SIG%s at address %p",
             sigabbrev_np(signal), info->si_addr);
  else
    snprintf(message, sizeof(message), "SIG%s", sigabbrev_np(signal));
  die(Death::Cause::Fault, sigabbrev_np(signal), message);
}

static void onTick(int) {
  if (--ticksLeft == 0)
    die(Death::Cause::Time, "time", "Out of time.");
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  if (usage.ru_maxrss > maxResidentKiB)
    die(Death::Cause::Memory, "memory", "Took more than 2 GiB of memory.");
}

void loopfuzz::installTrap(Death &shared) {
  record = &shared;

  static char signalStack[1 << 16];
  stack_t stack{signalStack, 0, sizeof(signalStack)};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    sigaction(signal, &action, nullptr);

  // CPU time, not the clock: a busy machine must not look like a hang.
  action.sa_handler = onTick;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(SIGPROF, &action, nullptr);
  timeval tick{0, 1000000 / ticksPerSecond};
  itimerval timer{tick, tick};
  setitimer(ITIMER_PROF, &timer, nullptr);

  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    die(Death::Cause::Assertion, reason, reason);
  });
  atexit([] { die(Death::Cause::Fault, "exit", "Called exit()."); });
}

void loopfuzz::enterPhase(Phase phase, double seconds) {
  record->phase = phase;
  record->seconds = seconds;
  ticksLeft = static_cast<long>(seconds * ticksPerSecond) + 1;
}

void loopfuzz::notePass(llvm::StringRef name) {
  snprintf(record->pass, sizeof(record->pass), "%.*s",
           static_cast<int>(name.size()), name.data());
}

bool loopfuzz::surviveAssertion(llvm::function_ref<void()> work) {
  std::jmp_buf here;
  if (setjmp(here) != 0) {
    landing = nullptr;
    return false;
  }
  landing = &here;
  work();
  landing = nullptr;
  return true;
}

// The rest replaces functions of the C and C++ libraries and of LLVM, and fills
// the sanitizers' hooks.
// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-std-namespace-modification,readability-identifier-naming)

extern "C" void __assert_fail(const char *condition, const char *file,
                              unsigned line, const char *) noexcept {
  failAssertion(file, line, condition);
}

void std::__glibcxx_assert_fail(const char *file, int line, const char *,
                                const char *condition) noexcept {
  failAssertion(file, line, condition);
}

/// The linker puts this in the place of llvm_unreachable_internal.
extern "C" void loopfuzzReachUnreachable(const char *reason, const char *file,
                                         unsigned line) {
  char message[sizeof(record->message)];
  reason = reason ? reason : "unreachable";
  snprintf(message, sizeof(message), "%s\nUNREACHABLE executed at %s:%u!",
           reason, file ? file : "?", line);
  die(Death::Cause::Assertion, reason, message);
}

extern "C" void __asan_on_error() {
  if (!record)
    return;
  int thread;
  Death::Stack &freedAt = record->freedAt;
  freedAt.depth = __asan_get_free_stack(
      __asan_get_report_address(), reinterpret_cast<void **>(freedAt.addresses),
      std::size(freedAt.addresses), &thread);
  char message[100];
  snprintf(message, sizeof(message), "AddressSanitizer: %s",
           __asan_get_report_description());
  die(Death::Cause::Fault, __asan_get_report_description(), message);
}

extern "C" void
__ubsan_get_current_report_data(const char **check, const char **message,
                                const char **file, unsigned *line,
                                unsigned *column, char **address);

extern "C" void __ubsan_on_report() {
  if (!record)
    return;
  const char *check, *text, *file;
  unsigned line, column;
  char *address, message[sizeof(record->message)];
  __ubsan_get_current_report_data(&check, &text, &file, &line, &column,
                                  &address);
  // -ffile-prefix-map does not reach this path, which ends up in lit tests.
  if (const char *inTree = strstr(file, "/mlir/lib/"))
    file = inTree + 1;
  snprintf(message, sizeof(message), "%s:%u: UndefinedBehaviorSanitizer: %s",
           file, line, text);
  die(Death::Cause::Fault, check, message);
}

// NOLINTEND(bugprone-reserved-identifier,bugprone-std-namespace-modification,readability-identifier-naming)
