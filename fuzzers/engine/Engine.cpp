#include "fuzzers/engine/Engine.h"

#include "fuzzers/engine/OracleSampling.h"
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
    : screening(getScreeningRequest()), checker(options.tool),
      scheduler(options.passes), inCampaign(!options.campaign.samples.empty()),
      merging(options.merging), usesTool(!options.tool.empty()) {
  // Whoever names or brings passes wants their findings, not those of
  // other passes that happen to run first.
  StringRef target = options.passes.front()->target;
  if (target == targets::custom ||
      options.passes.size() < getPassesOf(target).size())
    allowedPasses = options.passes;
  reporter = inCampaign
                 ? makeCampaignReporter(checker, scheduler, options.campaign)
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

void Engine::sample(const Outcome &failure, const Request &request) {
  if (merging)
    return;
  // A frequent old fault must not use up the samples of a rare new one.
  bool isIntroduced =
      builds && isFinding(failure.kind) &&
      builds->suspect(failure.blamed, failure, request).effect ==
          FailureChange::Effect::Worse;
  if ((isIntroduced ? introduced : sampler).admit(failure))
    reporter->report(failure, isIntroduced);
}

std::string Engine::write(const Recipe &recipe) {
  auto job = [](Worker &worker, const Recipe &recipe) {
    return recipe.makeDraft(worker).write().str();
  };
  if (std::optional<std::string> text = checker.getSandbox().call(+job, recipe))
    return std::move(*text);
  // An edit may well make IR that MLIR's builders or verifier cannot take.
  if (!recipe.base)
    sample({checker.describeOwnCrash(), {"", {{recipe.pass->name.str()}}}},
           screening);
  return "";
}

bool Engine::screen(const Recipe &recipe, Scheduler::Account &account) {
  if (usesTool || recipe.pass->promisesRaising)
    return false;
  reporter->beforeExecution();
  double start = readClock();
  Outcome outcome = checker.screen(recipe, screening);
  scheduler.charge(account, readClock() - start, outcome);
  if (outcome.kind == Kind::Internal)
    return outcome.getPass().empty() && recipe.base;
  if (isWorthMutating(outcome) && !corpusEdges.add(outcome.coverage).empty())
    return false;
  if (isFinding(outcome.kind) && (builds || !sampler.dismiss(outcome)))
    return false;
  if (gate && gate->getReach(account.pass->name, outcome) > account.reach)
    return false;
  if (reporter->wantsExample(account.pass->name, outcome))
    return false;
  reporter->count(account.pass->name, outcome);
  return true;
}

std::string Engine::propose(StringRef entry, StringRef donor, uint64_t seed) {
  if (std::optional<Case> offered = parseCase(entry))
    if (Scheduler::Account *owner = scheduler.find(offered->pipeline))
      scheduler.remember(*owner, entry);

  std::mt19937_64 random(seed);
  auto chance = [&](unsigned percent) { return random() % 100 < percent; };
  // One pass and one base for all, so that the worker's caches stay warm.
  Scheduler::Account &account = scheduler.next();
  unsigned draws = usesTool ? 1 : account.getDraws();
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
  if (!account.nearest.empty() && chance(nearestPercent))
    base = pickSmall(account.nearest);
  else if (!account.material.empty() && !chance(foreignPercent / draws))
    base = pickSmall(account.material);

  std::optional<Case> baseCase = parseCase(base), donorCase = parseCase(donor);
  unsigned maxCount =
      account.reach >= Reach::ChangedLine ? casesPerCompared : casesPerWritten;
  double lastSecond = account.seconds + maxSecondsPerProposal;
  for (unsigned count = 1;; ++count) {
    Recipe recipe{account.pass, allowedPasses, random()};
    recipe.draws = 1 + random() % draws;
    if (!chance(freshPercent)) {
      recipe.base = baseCase;
      if (chance(splicePercent))
        recipe.donor = donorCase;
    }
    if (count < maxCount && account.seconds < lastSecond &&
        screen(recipe, account))
      continue;
    double start = readClock();
    std::string text = write(recipe);
    account.seconds += readClock() - start;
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
  Scheduler::Account *account = scheduler.find(subject->pipeline);
  if (!account && (inCampaign || subject->pipeline.empty())) {
    MutableArrayRef<Scheduler::Account> accounts = scheduler.getAccounts();
    account = &accounts[llvm::xxh3_64bits(text) % accounts.size()];
    subject->pipeline = {{account->pass->name.str()}};
    if (!account->pass->anchor.empty())
      subject->pipeline.back().nesting = {account->pass->anchor.str()};
  }

  if (account)
    keepAllowed(subject->pipeline, *account->pass, allowedPasses);

  Request request = getFuzzingRequest(*subject);
  Outcome outcome = checker.check(*subject, request);
  StringRef pass = subject->pipeline.back().name;
  reporter->count(pass, outcome);
  reporter->keepExample(*subject, outcome);
  bool keep = isWorthMutating(outcome);
  if (keep)
    corpusEdges.add(outcome.coverage);
  if (account)
    scheduler.charge(*account, readClock() - start, outcome);
  if (gate) {
    Reach reach = gate->observe(*subject, request, outcome);
    if (account)
      scheduler.noteReach(*account, reach, keep ? text : "");
  } else if (isFinding(outcome.kind) || outcome.kind == Kind::Internal) {
    sample(outcome, request);
  }

  // Only whether an edge was reached counts. How often rewards size: it fills
  // the corpus with large, slow variants of what it has.
  clearCounters();
  uint8_t *counters = getCounters().data();
  for (CounterHit hit : outcome.coverage)
    counters[hit.index] = 1;
  return keep;
}
