// A campaign keeps every target alive, since loading a corpus is slow, and lets
// them take turns. It starts a turn with a message on the target's standard
// input, and the target ends it with one that says what happened. The target
// exits when its input closes, so it cannot outlive the campaign.

#include "fuzzers/engine/Reporter.h"

#include "support/Files.h"
#include "support/Messages.h"
#include "triage/signatures/Signature.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <iostream>
#include <set>

using namespace llvm;
using namespace loopfuzz;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Table = std::map<std::string, std::map<std::string, int64_t>>;

namespace {
struct Turn {
  /// The campaign's clock when the turn starts.
  double start;
  double seconds;
};

bool fromJSON(const json::Value &value, Turn &turn, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("start", turn.start) &&
         fields.map("seconds", turn.seconds);
}

class CampaignReporter : public Reporter {
public:
  CampaignReporter(Checker &checker, Scheduler &scheduler,
                   const CampaignFolders &folders)
      : sandbox(checker.getSandbox()), scheduler(scheduler), folders(folders) {}

  void beforeExecution() override;
  void count(StringRef pass, const Outcome &outcome) override;
  bool wantsExample(StringRef pass, const Outcome &outcome) override;
  void keepExample(const Case &subject, const Outcome &outcome) override;
  void report(const Outcome &failure, bool isIntroduced) override;

private:
  void endTurn();

  Sandbox &sandbox;
  Scheduler &scheduler;
  CampaignFolders folders;
  EdgeSet reached;
  std::set<std::pair<Rule, std::string>> examples;
  std::chrono::time_point<Clock, Seconds> campaignStart, turnEnd;

  // What happened in this turn.
  Table counts, excused;
  json::Array newlyReached;
};
} // namespace

static json::Object take(Table &table) {
  json::Object rows;
  for (const auto &[name, row] : std::exchange(table, {})) {
    json::Object numbers;
    for (const auto &[key, count] : row)
      numbers[key] = count;
    rows[name] = std::move(numbers);
  }
  return rows;
}

void CampaignReporter::endTurn() {
  double weight = 0;
  for (const Scheduler::Account &account : scheduler.getAccounts())
    weight += account.getWeight();
  printMessage(json::Object{{"passes", take(counts)},
                            {"excused", take(excused)},
                            {"reached", std::exchange(newlyReached, {})},
                            {"weight", weight},
                            {"cpu_seconds", sandbox.getCpuSeconds()},
                            {"restart_seconds", sandbox.getRestartSeconds()}});
}

void CampaignReporter::beforeExecution() {
  if (Clock::now() < turnEnd)
    return;
  endTurn();
  std::string line;
  if (!std::getline(std::cin, line)) {
    sandbox.stopWorker();
    _Exit(0);
  }
  Turn turn = ExitOnError("cannot understand the campaign: ",
                          2)(readMessage<Turn>(line));
  campaignStart = Clock::now() - Seconds(turn.start);
  turnEnd = Clock::now() + Seconds(turn.seconds);
}

void CampaignReporter::count(StringRef pass, const Outcome &outcome) {
  std::map<std::string, int64_t> &ofPass = counts[pass.str()];
  ++ofPass["executions"];
  ++ofPass[getName(outcome.kind).str()];
  ofPass["changed"] += outcome.changed;
  for (Rule rule : outcome.excuses.list())
    ++excused[getEntry(rule).name.str()][pass.str()];
  // The verifier judges any new IR, even if the interpreter cannot compare it.
  ofPass["judged"] +=
      outcome.reaches(pass) && (outcome.changed || isFinding(outcome.kind));
  for (unsigned edge : reached.add(outcome.coverage))
    newlyReached.push_back(edge);
}

bool CampaignReporter::wantsExample(StringRef pass, const Outcome &outcome) {
  return llvm::any_of(outcome.excuses.list(), [&](Rule rule) {
    return !examples.count({rule, pass.str()});
  });
}

void CampaignReporter::keepExample(const Case &subject,
                                   const Outcome &outcome) {
  const std::string &pass = subject.pipeline.back().name;
  for (Rule rule : outcome.excuses.list())
    // An earlier run's example stays, and the campaign can do without any.
    if (examples.emplace(rule, pass).second)
      std::ignore =
          writeNewFile(formatv("{0}/excused-{1}-{2}.mlir", folders.examples,
                               getEntry(rule).name, pass),
                       subject.str());
}

/// A sample is a case whose first line is a comment that holds a message.
void CampaignReporter::report(const Outcome &failure, bool isIntroduced) {
  std::string text = failure.blamed.str();
  std::string comments =
      "// " + writeMessage(json::Object{
                  {"kind", getName(failure.kind)},
                  {"group", toJsonText(getRoughSignature(failure)) +
                                (isIntroduced ? ", introduced" : "")},
                  {"seconds", Seconds(Clock::now() - campaignStart).count()}});
  if (failure.kind == Kind::Internal)
    for (StringRef line : split(failure.detail, '\n'))
      comments += ("// " + line + "\n").str();
  text.insert(0, comments);
  ExitOnError("cannot save a sample: ", 2)(writeFile(
      formatv("{0}/sample-{1:x-16}.mlir", folders.samples, xxh3_64bits(text)),
      text));
}

std::unique_ptr<Reporter>
loopfuzz::makeCampaignReporter(Checker &checker, Scheduler &scheduler,
                               const CampaignFolders &folders) {
  return std::make_unique<CampaignReporter>(checker, scheduler, folders);
}
