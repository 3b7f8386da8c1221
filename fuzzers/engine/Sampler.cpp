#include "fuzzers/engine/Sampler.h"

#include "triage/signatures/Signature.h"

using namespace llvm;
using namespace loopfuzz;

bool Sampler::admit(const Outcome &failure) {
  return groups[getRoughSignature(failure)].add(failure);
}

bool Sampler::dismiss(const Outcome &failure) {
  Group &group = groups[getRoughSignature(failure)], next = group;
  if (next.add(failure))
    return false;
  group = std::move(next);
  return true;
}

bool Sampler::Group::add(const Outcome &failure) {
  // Ever more rarely, but without end, whatever else is known.
  bool due = isPowerOf2_64(++failures);
  if (failure.kind == Kind::Hang)
    return due && failures <= 4;
  if (failure.kind != Kind::Miscompile)
    return due;

  EdgeSet edges;
  edges.add(failure.coverage);
  const BitVector &hit = edges.getBits();
  if (failures == 1)
    always = hit;
  // Every failure of one fault runs the faulty code. So one that misses code
  // that all the others ran may be another fault, as may one that runs new
  // code.
  // Rare faults come late, so the allowance grows with the failures.
  unsigned doublings = Log2_64(failures);
  unsigned enoughThatAdd = 4 + 3 * doublings,
           enoughThatMiss = 16 + enoughThatAdd;
  bool varies = (admitted < enoughThatMiss && always.test(hit)) ||
                (admitted < enoughThatAdd && hit.test(ever));
  always &= hit;
  ever |= hit;
  admitted += due || varies;
  return due || varies;
}
