#include "culprits/Spectrum.h"

#include "culprits/Places.h"
#include "fuzzers/generator/Random.h"
#include "fuzzers/mutators/Mutate.h"
#include "minimizer/reductions/Reduction.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSet.h"

#include <cmath>

using namespace mlir;
using namespace loopfuzz;

static constexpr unsigned numVariants = 160;

/// One of the edits that the minimizer could make.
static void shrink(ModuleOp module, Random &random) {
  for (unsigned attempt = 0; attempt < 8; ++attempt) {
    Reduction reduction = random.pick(getStages()).reduction;
    Chooser counter(0, 0);
    reduction(module, counter);
    if (counter.getOffers() == 0)
      continue;
    unsigned offer = random.below(counter.getOffers());
    Chooser chooser(offer, offer + 1);
    return reduction(module, chooser);
  }
}

/// Half of them are smaller than the case, and half are its mutants.
static std::optional<std::string> makeVariant(Worker &worker, const Case &step,
                                              uint64_t seed) {
  const Draft *original =
      worker.getCache<LastRead<Spectrum>>().get(step, worker.getContext());
  if (!original)
    return std::nullopt;
  Random random(seed);
  if (seed % 2) {
    Module module = original->module.get().clone();
    shrink(*module, random);
    return succeeded(verify(*module)) ? std::optional(printModule(*module))
                                      : std::nullopt;
  }
  const PassEntry *pass = findPass(step.pipeline.front().name);
  std::optional<Draft> mutant = mutateDraft(
      *original, nullptr, pass ? *pass : getFoldingPass(), random.next());
  return mutant ? std::optional(printModule(*mutant->module)) : std::nullopt;
}

Spectrum::Spectrum(Checker &checker, const Outcome &failure) {
  Request request = Request::quick().lookingFor(failure.kind);
  request.run.collectsCoverage = true;
  // The first run also sets the pass up, which no later one does.
  if (checker.check(failure.blamed, request).kind != failure.kind)
    request.effort = Effort::Thorough;
  Outcome own = checker.check(failure.blamed, request);
  if (own.kind != failure.kind || own.coverage.empty())
    return;
  coverage = own.coverage;
  for (CounterHit hit : coverage)
    runsOfEdge[hit.index] = {/*failing=*/1};
  numFailing = 1;

  llvm::StringSet<> seen{failure.blamed.ir};
  for (unsigned seed = 0; seed < numVariants; ++seed) {
    std::optional<std::string> ir = checker.getSandbox()
                                        .call(makeVariant, failure.blamed, seed)
                                        .value_or(std::nullopt);
    if (!ir || !seen.insert(*ir).second)
      continue;
    Outcome outcome = checker.check({*ir, failure.blamed.pipeline}, request);
    bool fails = outcome.kind == own.kind && (own.kind == Kind::Miscompile ||
                                              outcome.symptom == own.symptom);
    // What was not compared may be just as wrong.
    bool passes = own.kind == Kind::Miscompile ? outcome.kind <= Kind::Clean
                                               : outcome.kind <= Kind::Declined;
    numFailing += fails;
    numPassing += passes;
    for (CounterHit hit : outcome.coverage)
      if (auto runs = runsOfEdge.find(hit.index); runs != runsOfEdge.end()) {
        runs->second.failing += fails;
        runs->second.passing += passes;
      }
  }
}

std::vector<Spectrum::Suspect>
Spectrum::rank(ArrayRef<CounterHit> coverage,
               function_ref<bool(const Frame &)> isCandidate) const {
  struct Function {
    Suspect suspect;
    double suspicion = 0;
    unsigned numEdges = 0;

    /// An accessor runs wherever its caller does, and is as suspicious. So size
    /// breaks near ties.
    double getScore() const { return suspicion + 0.03 * std::log(numEdges); }
  };
  std::map<std::string, Function> functions;
  for (CounterHit hit : coverage) {
    auto [failing, passing] = runsOfEdge.lookup(hit.index);
    std::optional<Frame> place =
        failing ? findPassCode(symbolize(getCountedAddress(hit.index)))
                : std::nullopt;
    if (!place || !isCandidate(*place))
      continue;
    Function &function = functions[place->function];
    ++function.numEdges;
    // Ochiai's formula. Of equals, the last line is the nearest to what the
    // function did.
    double suspicion =
        failing / std::sqrt(double(numFailing) * (failing + passing));
    if (std::pair(suspicion, place->line) >
        std::pair(function.suspicion, function.suspect.place.line)) {
      function.suspicion = suspicion;
      function.suspect = {*place, failing, passing};
    }
  }
  auto ranked = llvm::to_vector(llvm::make_second_range(functions));
  llvm::sort(ranked, [](const Function &a, const Function &b) {
    return std::pair(-a.getScore(), a.suspect.place.function) <
           std::pair(-b.getScore(), b.suspect.place.function);
  });
  std::vector<Suspect> suspects;
  for (const Function &function : ranked)
    suspects.push_back(function.suspect);
  return suspects;
}
