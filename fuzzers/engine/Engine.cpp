#include "fuzzers/engine/Engine.h"

#include "harness/catalog/Fuzzer.h"
#include "harness/sandbox/Counters.h"
#include "llvm/Support/xxhash.h"

#include <random>

using namespace mlir;
using namespace loopfuzz;

/// Of a hundred cases, how many are generated afresh, and how many of the rest
/// start from another pass's corpus entry or take code from a second entry.
static constexpr unsigned freshPercent = 50, foreignPercent = 15,
                          splicePercent = 30;
/// Under a gate, how many of the rest start from a case that came nearest to
/// the change.
static constexpr unsigned nearestPercent = 75;

/// At least one case in this many is written down, and so meets the oracles
/// that need text. Their faults show on many inputs or in code that few reach,
/// and a case that reaches new code is always written down.
static constexpr unsigned casesPerWritten = 32;
/// Under a gate, once a pass runs a changed line: only written cases go to the
/// other build.
static constexpr unsigned casesPerCompared = 8;
/// Slow passes must not keep a target from its other work for longer than this.
static constexpr double maxSecondsPerProposal = 0.2;

static std::optional<Case> parseCase(StringRef text) {
  return text.empty() ? std::nullopt
                      : llvm::expectedToOptional(Case::parse(text));
}

/// The mutants of a failing case would mostly fail in the same way, and those
/// of an undefined one would mostly prove nothing.
static bool isWorthMutating(const Outcome &outcome) {
  return outcome.kind <= Kind::Declined && outcome.kind != Kind::Undefined;
}

Engine::Engine(const EngineOptions &options)
    : checker(options.tool), scheduler(options.passes),
      edges(getCounters().size()), inCampaign(!options.samples.empty()),
      merging(options.merging), usesTool(!options.tool.empty()) {
  // Whoever names or brings passes wants their findings, not those of random
  // company.
  StringRef target = options.passes.front()->target;
  if (target == customTarget ||
      options.passes.size() < getPassesOf(target).size())
    company = options.passes;
  reporter = inCampaign
                 ? makeCampaignReporter(checker, scheduler, options.samples)
                 : makeAbortingReporter(checker, options.regressions);
  if (!options.other.empty())
    builds.emplace(checker, options.other, options.otherTool);
  if (builds && !options.gate.differences.empty())
    gate.emplace(checker, *builds, options.gate);
}

double Engine::readClock() {
  // A tool may take long without using the CPU, as a remote one does.
  if (!usesTool)
    return checker.getSandbox().getCpuSeconds();
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

void Engine::sample(const Outcome &failure) {
  if (merging)
    return;
  // A frequent old fault must not use up the samples of a rare new one.
  bool isIntroduced =
      builds && isFinding(failure.kind) &&
      builds->suspect(failure.blamed, failure, Rigor::forFuzzing()).change ==
          Contrast::Change::Worse;
  if ((isIntroduced ? introduced : sampler).admit(failure))
    reporter->report(failure, isIntroduced);
}

bool Engine::addEdges(const Outcome &outcome) {
  bool isNew = false;
  for (CounterHit hit : asCounterHits(outcome.counters)) {
    isNew |= !edges.test(hit.index);
    edges.set(hit.index);
  }
  return isNew;
}

std::string Engine::write(const Recipe &recipe) {
  if (std::optional<std::string> text = recipe.write(checker.getSandbox()))
    return std::move(*text);
  // An edit may well make IR that MLIR's builders or verifier cannot take.
  if (recipe.base.empty())
    sample({checker.describeOwnCrash(), {"", {{recipe.pass->name.str()}}}});
  return "";
}

bool Engine::screen(const Recipe &recipe, Scheduler::Slot &slot) {
  if (usesTool || recipe.pass->promisesRaising)
    return false;
  reporter->beforeExecution();
  double start = readClock();
  Outcome outcome = recipe.screen(checker);
  scheduler.charge(slot, readClock() - start, outcome);
  if (outcome.kind == Kind::Internal)
    return outcome.getPass().empty() && !recipe.base.empty();
  if (isWorthMutating(outcome) && addEdges(outcome))
    return false;
  if (isFinding(outcome.kind) && (builds || !sampler.dismiss(outcome)))
    return false;
  if (gate && gate->getReach(slot.pass->name, outcome) > slot.reach)
    return false;
  if (reporter->wantsExample(slot.pass->name, outcome))
    return false;
  reporter->count(slot.pass->name, outcome);
  return true;
}

std::string Engine::propose(StringRef entry, StringRef donor, uint64_t seed) {
  if (std::optional<Case> offered = parseCase(entry))
    if (Scheduler::Slot *owner = scheduler.find(offered->pipeline))
      scheduler.remember(*owner, entry);

  std::mt19937_64 random(seed);
  auto chance = [&](unsigned percent) { return random() % 100 < percent; };
  // One pass and one base for all, so that the worker's caches stay warm.
  Scheduler::Slot &slot = scheduler.next();
  unsigned draws = usesTool ? 1 : slot.getDraws();
  // A corpus grows by its largest entries, so these get one draw more.
  auto pickSmall = [&](const std::deque<std::string> &cases) {
    StringRef smallest = cases[random() % cases.size()];
    for (unsigned draw = 0; draw < draws; ++draw)
      if (StringRef next = cases[random() % cases.size()];
          next.size() < smallest.size())
        smallest = next;
    return smallest;
  };
  StringRef base = entry;
  if (!slot.nearest.empty() && chance(nearestPercent))
    base = pickSmall(slot.nearest);
  else if (!slot.material.empty() && !chance(foreignPercent / draws))
    base = pickSmall(slot.material);

  unsigned maxCount =
      slot.reach >= Reach::ChangedLine ? casesPerCompared : casesPerWritten;
  double lastSecond = slot.seconds + maxSecondsPerProposal;
  for (unsigned count = 1;; ++count) {
    Recipe recipe{slot.pass, company, random()};
    recipe.draws = 1 + random() % draws;
    if (!chance(freshPercent)) {
      recipe.base = base;
      recipe.donor = chance(splicePercent) ? donor : "";
    }
    if (count < maxCount && slot.seconds < lastSecond && screen(recipe, slot))
      continue;
    double start = readClock();
    std::string text = write(recipe);
    slot.seconds += readClock() - start;
    return text;
  }
}

bool Engine::execute(StringRef text) {
  reporter->beforeExecution();
  double start = readClock();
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

  if (slot)
    keepCompany(subject->pipeline, *slot->pass, company);

  Outcome outcome = checker.check(*subject, Rigor::forFuzzing());
  StringRef pass = subject->pipeline.back().name;
  reporter->count(pass, outcome);
  reporter->keepExample(*subject, outcome);
  bool keep = isWorthMutating(outcome);
  if (keep)
    addEdges(outcome);
  if (slot)
    scheduler.charge(*slot, readClock() - start, outcome);
  if (gate) {
    Reach reach = gate->observe(*subject, outcome);
    if (slot)
      scheduler.noteReach(*slot, reach, keep ? text : "");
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
