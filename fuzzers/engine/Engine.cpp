#include "fuzzers/engine/Engine.h"

#include "fuzzers/generator/Generator.h"
#include "fuzzers/mutators/Mutate.h"
#include "harness/sandbox/Counters.h"
#include "llvm/Support/xxhash.h"

#include <random>

using namespace mlir;
using namespace loopfuzz;
using Clock = std::chrono::steady_clock;

/// Of a hundred cases, how many are generated afresh, and how many of the rest
/// start from another pass's corpus entry or take code from a second entry.
static constexpr unsigned freshPercent = 50, foreignPercent = 15,
                          splicePercent = 30;
/// Under a gate, how many of the rest start from a case that came nearest to
/// the change.
static constexpr unsigned nearestPercent = 75;

static double getSecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

static std::optional<Case> parseCase(StringRef text) {
  return text.empty() ? std::nullopt
                      : llvm::expectedToOptional(Case::parse(text));
}

static Message proposeJob(MLIRContext &context, const Message &request) {
  const PassEntry &pass = *findPass(request[0]);
  auto seed = unpack<uint64_t>(request[1]);
  std::optional<Case> base = parseCase(request[2]),
                      donor = parseCase(request[3]), made;
  if (base)
    made = donor ? spliceCases(context, *base, *donor, pass, seed)
                 : mutateCase(context, *base, pass, seed);
  return {made ? made->str() : generateCase(context, pass, seed).str()};
}

Engine::Engine(const EngineOptions &options)
    : checker(options.tool), scheduler(options.passes),
      inCampaign(!options.samples.empty()), merging(options.merging),
      narrowed(options.passes.size() <
               getPassesOf(options.passes.front()->target).size()) {
  reporter = inCampaign
                 ? makeCampaignReporter(checker, scheduler, options.samples)
                 : makeAbortingReporter(checker, options.regressions);
  if (!options.gate.other.empty())
    gate.emplace(checker, options.gate);
}

void Engine::sample(const Outcome &failure) {
  if (!merging && sampler.admit(failure))
    reporter->report(failure);
}

std::string Engine::propose(StringRef entry, StringRef donor, uint64_t seed) {
  Clock::time_point start = Clock::now();
  if (std::optional<Case> offered = parseCase(entry))
    if (Scheduler::Slot *owner = scheduler.find(offered->pipeline))
      scheduler.remember(*owner, entry);

  std::minstd_rand random(seed);
  random.discard(2);
  auto chance = [&](unsigned percent) { return random() % 100 < percent; };
  Scheduler::Slot &slot = scheduler.next();
  StringRef base = entry;
  if (chance(freshPercent))
    base = "";
  else if (!slot.nearest.empty() && chance(nearestPercent))
    base = slot.nearest[random() % slot.nearest.size()];
  else if (!slot.material.empty() && !chance(foreignPercent))
    base = slot.material[random() % slot.material.size()];
  if (!chance(splicePercent))
    donor = "";

  std::optional<Message> reply = checker.getSandbox().run(
      proposeJob, {slot.pass->name.str(), pack(seed), base.str(), donor.str()});
  slot.seconds += getSecondsSince(start);
  if (reply)
    return std::move(reply->front());
  // An edit may well make IR that MLIR's builders or verifier cannot take.
  if (base.empty())
    sample({checker.describeOwnCrash(), {"", {{slot.pass->name.str()}}}});
  return "";
}

bool Engine::execute(StringRef text) {
  reporter->beforeExecution();
  Clock::time_point start = Clock::now();
  std::optional<Case> subject = parseCase(text);
  if (!subject)
    return false;

  // Any IR can seed a target: it gets one of the target's passes.
  Scheduler::Slot *slot = scheduler.find(subject->pipeline);
  if (!slot && (inCampaign || subject->pipeline.empty())) {
    MutableArrayRef<Scheduler::Slot> slots = scheduler.getSlots();
    slot = &slots[llvm::xxh3_64bits(text) % slots.size()];
    subject->pipeline = {{slot->pass->name.str()}};
    if (!slot->pass->anchor.empty())
      subject->pipeline.back().nesting = {slot->pass->anchor.str()};
  }

  // Whoever names passes wants their findings, not those of random company.
  if (slot && narrowed)
    llvm::erase_if(subject->pipeline, [&](const PassCall &call) {
      return !scheduler.find(call) &&
             !llvm::is_contained(slot->pass->preparedBy, call.name);
    });

  Outcome outcome = checker.check(*subject, Rigor::forFuzzing());
  if (slot)
    scheduler.charge(*slot, getSecondsSince(start), outcome);
  reporter->count(subject->pipeline.back().name, outcome);
  // The mutants of a failing case would mostly fail in the same way, and those
  // of an undefined one would mostly prove nothing.
  bool keep = outcome.kind <= Kind::Declined && outcome.kind != Kind::Undefined;
  if (gate) {
    gate->observe(*subject, outcome);
    if (slot)
      scheduler.noteReach(*slot, gate->getReach(*subject, outcome),
                          keep ? text : "");
  } else if (isFinding(outcome.kind) || outcome.kind == Kind::Internal) {
    sample(outcome);
  }

  // Only whether an edge was reached counts. How often rewards size: it fills
  // the corpus with large, slow variants of what it has.
  clearCounters();
  uint8_t *counters = getCounters().data();
  for (CounterHit hit : asCounterHits(outcome.counters))
    counters[hit.index] = 1;
  return keep;
}
