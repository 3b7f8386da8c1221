#include "fuzzers/engine/Scheduler.h"

#include "harness/sandbox/Counters.h"

using namespace llvm;
using namespace loopfuzz;

Scheduler::Scheduler(ArrayRef<const PassEntry *> passes) {
  for (const PassEntry *pass : passes)
    slots.push_back({pass, 0, BitVector(getCounters().size())});
}

double Scheduler::Slot::getWeight() const {
  // A pass that reaches more code has more room for faults, but the small ones
  // must not starve.
  constexpr double leastReach = 500;
  // And where there are faults, there are more.
  return (leastReach + reachedCount) * (1 + symptoms.size() / 2.0);
}

Scheduler::Slot *Scheduler::find(ArrayRef<PassCall> pipeline) {
  for (Slot &slot : slots)
    if (!pipeline.empty() && slot.pass->name == pipeline.back().name)
      return &slot;
  return nullptr;
}

Scheduler::Slot &Scheduler::next() {
  return *min_element(slots, [](const Slot &a, const Slot &b) {
    return a.seconds / a.getWeight() < b.seconds / b.getWeight();
  });
}

void Scheduler::remember(Slot &slot, StringRef corpusEntry) {
  constexpr size_t maxMaterial = 128;
  if (slot.material.size() == maxMaterial)
    slot.material.pop_front();
  slot.material.push_back(corpusEntry.str());
}

void Scheduler::charge(Slot &slot, double seconds, const Outcome &outcome) {
  slot.seconds += seconds;
  if (isFinding(outcome.kind) && outcome.getPass() == slot.pass->name)
    slot.symptoms.insert(outcome.symptom);
  for (CounterHit hit : asCounterHits(outcome.counters))
    if (!slot.reached.test(hit.index)) {
      slot.reached.set(hit.index);
      ++slot.reachedCount;
    }
}
