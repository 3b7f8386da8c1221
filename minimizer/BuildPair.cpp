#include "minimizer/BuildPair.h"

#include "harness/versions/Api.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <random>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace loopfuzz;
using Change = Contrast::Change;

/// A case that fails by chance, as often in one build as in the other, gets
/// through both series once in 100,000 times at the very most.
static constexpr unsigned runsThatFail = 6, runsThatPass = 12;
/// A hang costs its whole limit each time, and CPU time varies little. It is
/// still confirmed when it is found, before its reduction and after.
static constexpr unsigned runsOfAHang = 1;
/// A hang is a change only if the other build ends this far within the limit.
static constexpr double hangMargin = 4;

bool loopfuzz::isFailure(const Verdict &verdict) {
  return isFinding(verdict.kind) || verdict.kind == Kind::Internal ||
         (verdict.kind == Kind::BadInput && !verdict.symptom.empty());
}

/// The symptom of wrong code depends on which arguments happen to show it.
static bool failAlike(const Verdict &a, const Verdict &b) {
  return a.kind == b.kind && (a.kind != Kind::Crash || a.symptom == b.symptom);
}

static Rigor withMargin(Rigor rigor, const Outcome &failure) {
  if (failure.kind == Kind::Hang)
    rigor.patience /= hangMargin;
  return rigor;
}

/// Forks of one parent have one heap, so without this a pass that orders its
/// work by address would do the same in every fresh run.
static Message shuffleHeapJob(MLIRContext &, const Message &request) {
  static std::vector<std::string> kept;
  std::mt19937_64 random(unpack<uint64_t>(request[0]));
  constexpr unsigned blocks = 2000, maxSizeBits = 10;
  kept.resize(blocks);
  for (std::string &block : kept)
    block.assign(random() % (2U << random() % maxSizeBits) + 16, ' ');
  return {};
}

static Outcome checkHere(Checker &checker, const Case &subject,
                         const Rigor &rigor, uint64_t shuffle) {
  if (shuffle) {
    checker.getSandbox().stopWorker();
    checker.getSandbox().run(shuffleHeapJob, {pack(shuffle)});
  }
  return checker.check(subject, rigor);
}

static Case readCase(const std::string &ir, const std::string &pipeline) {
  return {
      ir,
      llvm::expectedToOptional(parsePipeline(pipeline)).value_or(Pipeline())};
}

void BuildPair::serve(Checker &checker) {
  sendMessage(STDIN_FILENO, {pack(mlirVersion)});
  while (std::optional<Message> request = receiveMessage(STDIN_FILENO)) {
    const Message &parts = *request;
    Outcome outcome =
        checkHere(checker, readCase(parts[0], parts[1]),
                  unpack<Rigor>(parts[2]), unpack<uint64_t>(parts[3]));
    sendMessage(STDIN_FILENO,
                {pack(outcome.kind), outcome.symptom, outcome.detail,
                 outcome.blamed.ir, printPipeline(outcome.blamed.pipeline),
                 outcome.output});
  }
}

BuildPair::BuildPair(Checker &checker, StringRef program, StringRef tool)
    : checker(checker), mayReadOtherIR(!tool.empty()) {
  std::string path = program.str(), flag = ("--opt=" + tool).str();
  int ends[2];
  server = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0
               ? fork()
               : -1;
  if (server < 0)
    llvm::reportFatalUsageError("cannot start " + program + ": " +
                                llvm::sys::StrError());
  if (server == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDIN_FILENO);
    execl(path.c_str(), path.c_str(), "serve", flag.c_str(), nullptr);
    _exit(1);
  }
  close(ends[1]);
  channel = ends[0];
  mayReadOtherIR |= unpack<unsigned>(receive().front()) != mlirVersion;
}

BuildPair::~BuildPair() {
  kill(server, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, ::waitpid, server, nullptr, 0);
  close(channel);
}

Message BuildPair::receive() {
  std::optional<Message> reply = receiveMessage(channel);
  if (!reply)
    llvm::reportFatalUsageError("the other build stopped answering");
  return std::move(*reply);
}

Outcome BuildPair::check(Side side, const Case &subject, const Rigor &rigor,
                         uint64_t shuffle) {
  if (side == Side::Own)
    return checkHere(checker, subject, rigor, shuffle);
  sendMessage(channel, {subject.ir, printPipeline(subject.pipeline),
                        pack(rigor), pack(shuffle)});
  Message parts = receive();
  return {{unpack<Kind>(parts[0]), parts[1], parts[2]},
          readCase(parts[3], parts[4]),
          parts[5]};
}

/// Whether `outcome` shows that its build is free of the other's `failure`.
bool BuildPair::spares(const Outcome &outcome, const Outcome &failure) const {
  if (isFailure(outcome))
    return false;
  // To crash on IR that a verifier used to refuse is worse. But a tool, or
  // another version, may just not know the syntax or the pass.
  if (outcome.kind == Kind::BadInput)
    return failure.kind == Kind::Crash && !mayReadOtherIR;
  // What was not compared may be just as wrong, or just as slow.
  return outcome.kind != Kind::Unchecked || outcome.symptom == partlyCompared ||
         outcome.symptom == withStrayAttribute ||
         (failure.kind != Kind::Miscompile && failure.kind != Kind::Hang);
}

bool BuildPair::alwaysFails(Side side, const Outcome &failure) {
  Rigor rigor = Rigor::forConfirming();
  if (isFinding(failure.kind))
    rigor.only = failure.kind;
  unsigned runs = failure.kind == Kind::Hang ? runsOfAHang : runsThatFail;
  for (unsigned run = 0; run < runs; ++run)
    if (check(side, failure.blamed, rigor, ++freshRuns).kind != failure.kind)
      return false;
  return true;
}

bool BuildPair::neverFails(Side side, const Outcome &failure) {
  Rigor rigor = withMargin(Rigor::forConfirming(), failure);
  for (unsigned run = 0; run < runsThatPass; ++run) {
    if (!spares(check(side, failure.blamed, rigor, ++freshRuns), failure))
      return false;
    // The first run has asked every oracle.
    rigor.only = failure.kind;
  }
  return true;
}

bool BuildPair::failsOnlyHere(const Outcome &failure) {
  return neverFails(Side::Other, failure) && alwaysFails(Side::Own, failure);
}

bool BuildPair::outputsAlwaysDiffer(const Case &subject) {
  Rigor rigor = Rigor::forConfirming();
  // No oracle reports this kind, so none is asked.
  rigor.only = Kind::Clean;
  auto run = [&](Side side) {
    return check(side, subject, rigor, ++freshRuns).output;
  };
  std::string usual = run(Side::Other);
  for (unsigned again = 1; again < runsThatPass; ++again)
    if (run(Side::Other) != usual ||
        (again <= runsThatFail && run(Side::Own) == usual))
      return false;
  return true;
}

bool BuildPair::sparesOther(const Outcome &failure, const Rigor &rigor) {
  Rigor everyOracle = withMargin(rigor, failure);
  everyOracle.only.reset();
  // A quick check can miss wrong code, and so let a reduction slip to it.
  Rigor wrongCode = everyOracle;
  wrongCode.effort = Effort::Thorough;
  wrongCode.only = Kind::Miscompile;
  return spares(check(Side::Other, failure.blamed, everyOracle), failure) &&
         (rigor.effort == Effort::Thorough ||
          spares(check(Side::Other, failure.blamed, wrongCode), failure));
}

Contrast BuildPair::suspect(const Case &subject, Outcome own,
                            const Rigor &rigor) {
  bool fails = isFailure(own);
  Outcome other =
      check(Side::Other, fails ? own.blamed : subject, withMargin(rigor, own));
  Change change = Change::None;
  if (fails && spares(other, own))
    change = Change::Worse;
  else if (isFinding(other.kind) && spares(own, other))
    change = Change::Better;
  else if (isFinding(other.kind) && isFinding(own.kind) &&
           !failAlike(own, other))
    change = Change::FailsDifferently;
  return {change, std::move(own), std::move(other)};
}

bool BuildPair::confirm(const Contrast &suspected) {
  const auto &[change, own, other] = suspected;
  switch (change) {
  case Change::None:
    return false;
  case Change::Worse:
    return failsOnlyHere(own);
  case Change::Better:
    return neverFails(Side::Own, other) && alwaysFails(Side::Other, other);
  case Change::FailsDifferently:
    // Quick checks leave out oracles, and so can make one fault look like two.
    return !failAlike(
               check(Side::Own, own.blamed, Rigor::forConfirming(), 1),
               check(Side::Other, own.blamed, Rigor::forConfirming(), 1)) &&
           alwaysFails(Side::Own, own) && alwaysFails(Side::Other, other);
  }
  llvm_unreachable("unknown change");
}
