#include "fuzzers/engine/Sampler.h"

#include "harness/sandbox/Counters.h"
#include "harness/signatures/Signature.h"

using namespace llvm;
using namespace loopfuzz;

std::string Sampler::getGroup(const Outcome &failure) {
  return getImmediateSignature(failure).value_or((getName(failure.kind) + ": " +
                                                  failure.getPass() + ": " +
                                                  failure.symptom)
                                                     .str());
}

bool Sampler::admit(const Outcome &failure) {
  Group &group = groups[getGroup(failure)];
  // Ever more rarely, but without end, whatever else is known.
  bool due = isPowerOf2_64(++group.failures);
  if (failure.kind == Kind::Hang)
    return due && group.failures <= 4;
  if (failure.kind != Kind::Miscompile)
    return due;

  BitVector hit(getCounters().size());
  for (CounterHit counter : asCounterHits(failure.counters))
    hit.set(counter.index);
  if (group.failures == 1)
    group.always = hit;
  // Every failure of one fault runs the faulty code. So one that misses code
  // that all the others ran may be another fault, as may one that runs new
  // code.
  constexpr unsigned enoughThatMiss = 32, enoughThatAdd = 12;
  bool varies = (group.admitted < enoughThatMiss && group.always.test(hit)) ||
                (group.admitted < enoughThatAdd && hit.test(group.ever));
  group.always &= hit;
  group.ever |= hit;
  group.admitted += due || varies;
  return due || varies;
}
