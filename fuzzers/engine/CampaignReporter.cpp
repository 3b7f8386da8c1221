// A campaign keeps every target alive, since loading a corpus is slow, and lets
// them take turns. It starts a turn with a line on the target's standard input:
// the campaign's clock and the length of the turn, in milliseconds. The target
// ends it with a line of JSON that says what happened. It exits when its input
// closes, so it cannot outlive the campaign.

#include "fuzzers/engine/Reporter.h"

#include "harness/Files.h"
#include "harness/sandbox/Counters.h"
#include "harness/signatures/Signature.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

#include <iostream>
#include <set>

using namespace llvm;
using namespace loopfuzz;
using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;
using Table = std::map<std::string, std::map<std::string, int64_t>>;

namespace {
class CampaignReporter : public Reporter {
public:
  CampaignReporter(Checker &checker, Scheduler &scheduler, StringRef samples)
      : sandbox(checker.getSandbox()), scheduler(scheduler), samples(samples),
        reached(getCounters().size()) {}

  void beforeExecution() override;
  void count(StringRef pass, const Outcome &outcome) override;
  bool wantsExample(StringRef pass, const Outcome &outcome) override;
  void keepExample(const Case &subject, const Outcome &outcome) override;
  void report(const Outcome &failure, bool isIntroduced) override;

private:
  void endTurn();

  Sandbox &sandbox;
  Scheduler &scheduler;
  std::string samples;
  BitVector reached;
  std::set<std::pair<Rule, std::string>> examples;
  Clock::time_point campaignStart, turnEnd;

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
  for (const Scheduler::Slot &slot : scheduler.getSlots())
    weight += slot.getWeight();
  outs() << json::Value(
                json::Object{{"passes", take(counts)},
                             {"excused", take(excused)},
                             {"reached", std::exchange(newlyReached, {})},
                             {"weight", weight},
                             {"cpu_seconds", sandbox.getCpuSeconds()},
                             {"restart_seconds", sandbox.getRestartSeconds()}})
         << '\n';
  outs().flush();
}

void CampaignReporter::beforeExecution() {
  if (Clock::now() < turnEnd)
    return;
  endTurn();
  int64_t clock, length;
  if (!(std::cin >> clock >> length)) {
    sandbox.stopWorker();
    _Exit(0);
  }
  campaignStart = Clock::now() - milliseconds(clock);
  turnEnd = Clock::now() + milliseconds(length);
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
  for (CounterHit hit : asCounterHits(outcome.counters))
    if (!reached.test(hit.index)) {
      reached.set(hit.index);
      newlyReached.push_back(static_cast<int64_t>(hit.index));
    }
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
      std::ignore = writeNewFile(formatv("{0}/../logs/excused-{1}-{2}.mlir",
                                         samples, getEntry(rule).name, pass),
                                 subject.str());
}

void CampaignReporter::report(const Outcome &failure, bool isIntroduced) {
  std::string group = getRoughSignature(failure), text = failure.blamed.str();
  group += isIntroduced ? ", introduced" : "";
  std::string path = formatv(
      "{0}/{1}_{2:x-}_{3}_{4:x-}.mlir", samples, getName(failure.kind),
      xxh3_64bits(group),
      std::chrono::duration_cast<milliseconds>(Clock::now() - campaignStart)
          .count(),
      xxh3_64bits(text));
  std::string comment;
  if (failure.kind == Kind::Internal)
    for (StringRef line : split(failure.detail, '\n'))
      comment += ("// " + line + "\n").str();
  ExitOnError("cannot save a sample: ", 2)(writeFile(path, comment + text));
}

std::unique_ptr<Reporter> loopfuzz::makeCampaignReporter(Checker &checker,
                                                         Scheduler &scheduler,
                                                         StringRef samples) {
  return std::make_unique<CampaignReporter>(checker, scheduler, samples);
}
