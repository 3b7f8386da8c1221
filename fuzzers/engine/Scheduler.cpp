#include "fuzzers/engine/Scheduler.h"

#include "harness/sandbox/Counters.h"

using namespace llvm;
using namespace loopfuzz;

Scheduler::Scheduler(ArrayRef<const PassEntry *> passes) {
  for (const PassEntry *pass : passes)
    slots.push_back({pass, 0, 0, BitVector(getCounters().size())});
}

double Scheduler::Slot::getWeight() const {
  // A pass that reaches more code has more room for faults, but the small ones
  // must not starve.
  constexpr double leastReach = 2000;
  // And where there are faults, there are more.
  double weight = (leastReach + reachedCount) * (1 + symptoms.size() / 4.0);
  // Under a gate, a pass that runs a changed line gets most of the time, and
  // the rest goes to finding out whether others do.
  constexpr double boostOfReach[] = {1, 4, 40, 1000, 4000};
  return weight * boostOfReach[static_cast<int>(reach)];
}

unsigned Scheduler::Slot::getDraws() const {
  constexpr double secondsPerDraw = 0.002, maxDraws = 8;
  return std::clamp(seconds / (executions + 1) / secondsPerDraw, 1.0, maxDraws);
}

Scheduler::Slot *Scheduler::find(ArrayRef<PassCall> pipeline) {
  for (Slot &slot : slots)
    if (!pipeline.empty() && slot.pass->name == pipeline.back().name)
      return &slot;
  return nullptr;
}

Scheduler::Slot &Scheduler::next() {
  auto getUse = [](const Slot &slot) {
    // A pass has no weight to speak of until it has run a few times, so a slow
    // start must not count against it.
    constexpr unsigned firstExecutions = 16;
    constexpr double usualSeconds = 0.001;
    return (slot.executions < firstExecutions ? slot.executions * usualSeconds
                                              : slot.seconds) /
           slot.getWeight();
  };
  return *min_element(slots, [&](const Slot &a, const Slot &b) {
    return getUse(a) < getUse(b);
  });
}

static void keepLatest(std::deque<std::string> &cases, StringRef text) {
  constexpr size_t maxCases = 128;
  if (cases.size() == maxCases)
    cases.pop_front();
  cases.push_back(text.str());
}

void Scheduler::remember(Slot &slot, StringRef corpusEntry) {
  keepLatest(slot.material, corpusEntry);
}

void Scheduler::noteReach(Slot &slot, Reach reach, StringRef text) {
  if (reach > slot.reach) {
    slot.reach = reach;
    slot.nearest.clear();
  }
  if (reach == slot.reach && reach >= Reach::Nearby && !text.empty())
    keepLatest(slot.nearest, text);
}

void Scheduler::charge(Slot &slot, double seconds, const Outcome &outcome) {
  // What takes longer is a cost that comes once, like reading debug
  // information.
  constexpr double longestCharge = 0.5;
  slot.seconds += std::min(seconds, longestCharge);
  ++slot.executions;
  if (!outcome.reaches(slot.pass->name))
    return;
  if (isFinding(outcome.kind))
    slot.symptoms.insert(outcome.symptom);
  for (CounterHit hit :
       asCounterHits(outcome.counters)
           .drop_front(outcome.lastPassOffset / sizeof(CounterHit)))
    if (!slot.reached.test(hit.index)) {
      slot.reached.set(hit.index);
      ++slot.reachedCount;
    }
}
