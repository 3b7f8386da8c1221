#include "fuzzers/engine/Scheduler.h"

using namespace llvm;
using namespace loopfuzz;

Scheduler::Scheduler(ArrayRef<const PassEntry *> passes) {
  for (const PassEntry *pass : passes)
    accounts.push_back({pass});
}

double Scheduler::Account::getWeight() const {
  // A pass that reaches more code has more room for faults, but the small ones
  // must not starve.
  constexpr double leastReach = 2000;
  // And where there are faults, there are more.
  double weight = (leastReach + reached.size()) * (1 + symptoms.size() / 4.0);
  // Under a gate, a pass that runs a changed line gets most of the time, and
  // the rest goes to finding out whether others do.
  constexpr double boostOfReach[] = {1, 4, 40, 1000, 4000};
  return weight * boostOfReach[static_cast<int>(reach)];
}

unsigned Scheduler::Account::getDraws() const {
  constexpr double secondsPerDraw = 0.002, maxDraws = 8;
  return std::clamp(seconds / (executions + 1) / secondsPerDraw, 1.0, maxDraws);
}

Scheduler::Account *Scheduler::find(ArrayRef<PassCall> pipeline) {
  for (Account &account : accounts)
    if (!pipeline.empty() && account.pass->name == pipeline.back().name)
      return &account;
  return nullptr;
}

Scheduler::Account &Scheduler::next() {
  auto getUse = [](const Account &account) {
    // A pass has no weight to speak of until it has run a few times, so a slow
    // start must not count against it.
    constexpr unsigned firstExecutions = 16;
    constexpr double usualSeconds = 0.001;
    return (account.executions < firstExecutions
                ? account.executions * usualSeconds
                : account.seconds) /
           account.getWeight();
  };
  return *min_element(accounts, [&](const Account &a, const Account &b) {
    return getUse(a) < getUse(b);
  });
}

static void keepLatest(std::deque<std::string> &cases, StringRef text) {
  constexpr size_t maxCases = 128;
  if (cases.size() == maxCases)
    cases.pop_front();
  cases.push_back(text.str());
}

void Scheduler::remember(Account &account, StringRef corpusEntry) {
  keepLatest(account.material, corpusEntry);
}

void Scheduler::noteReach(Account &account, Reach reach, StringRef text) {
  if (reach > account.reach) {
    account.reach = reach;
    account.nearest.clear();
  }
  if (reach == account.reach && reach >= Reach::Nearby && !text.empty())
    keepLatest(account.nearest, text);
}

void Scheduler::charge(Account &account, double seconds,
                       const Outcome &outcome) {
  // What takes longer is a cost that comes once, like reading debug
  // information.
  constexpr double longestCharge = 0.5;
  account.seconds += std::min(seconds, longestCharge);
  ++account.executions;
  if (!outcome.reaches(account.pass->name))
    return;
  if (isFinding(outcome.kind))
    account.symptoms.insert(outcome.symptom);
  account.reached.add(outcome.getLastPassCoverage());
}
