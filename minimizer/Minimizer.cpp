#include "minimizer/Minimizer.h"

#include "ir/Draft.h"
#include "minimizer/reductions/Reduction.h"
#include "support/Error.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace loopfuzz;
using Clock = std::chrono::steady_clock;

namespace {
struct Edit {
  Reduction reduction;
  unsigned begin, end;
};

struct Edited {
  unsigned offers = 0, ops = 0;
  /// Nothing if it is not valid.
  std::optional<std::string> ir;

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.offers, self.ops, self.ir);
  }
};

class Search {
public:
  Search(const Minimizer &minimizer, Case start)
      : minimizer(minimizer), deadline(Clock::now() + minimizer.budget),
        best{std::move(start), 0} {}

  llvm::Expected<Minimizer::Result> run();

private:
  bool offer(Case candidate, unsigned ops);
  bool tryEdit(Edit edit, unsigned &offers);
  bool runStage(const Stage &stage);
  bool reducePipeline();
  bool isLate() const { return Clock::now() > deadline; }

  const Minimizer &minimizer;
  Clock::time_point deadline;
  Minimizer::Result best;
  llvm::DenseSet<uint64_t> tried;
};
} // namespace

static void changeNothing(ModuleOp, Chooser &) {}

static Edited applyEdit(Worker &worker, const std::string &ir, Edit edit) {
  // Most edits are turned down, so the next one usually starts from the same
  // IR.
  const Draft *original =
      worker.getCache<LastRead<Edit>>().get({ir, {}}, worker.getContext());
  if (!original)
    return {};
  Module module = original->module.get().clone();
  Chooser chooser(edit.begin, edit.end);
  edit.reduction(*module, chooser);
  Edited edited{chooser.getOffers(), countOps(*module)};
  if (succeeded(verify(*module)))
    edited.ir = printModule(*module);
  return edited;
}

bool Search::offer(Case candidate, unsigned ops) {
  // No case is tried twice, which also ends any cycle among the reductions.
  if (!tried.insert(llvm::xxh3_64bits(candidate.str())).second ||
      !minimizer.isInteresting(candidate))
    return false;
  best = {std::move(candidate), ops};
  minimizer.onProgress(best.smallest, ops);
  return true;
}

bool Search::tryEdit(Edit edit, unsigned &offers) {
  // An edit that crashes the verifier or an affine builder is just not taken.
  std::optional<Edited> edited =
      minimizer.sandbox.call(applyEdit, best.smallest.ir, edit);
  if (!edited)
    return false;
  offers = edited->offers;
  return edited->ir && edited->ir != best.smallest.ir &&
         offer({std::move(*edited->ir), best.smallest.pipeline}, edited->ops);
}

/// Tries runs of offers, halving their length down to one.
bool Search::runStage(const Stage &stage) {
  unsigned offers = 0;
  bool progressed = tryEdit({stage.reduction, 0, 0}, offers);
  for (unsigned chunk = stage.inBulk ? offers : 1; chunk > 0; chunk /= 2)
    for (unsigned begin = 0; begin < offers && !isLate();) {
      // What is taken is gone, and the next offers move into its place.
      if (tryEdit({stage.reduction, begin, begin + chunk}, offers))
        progressed = true;
      else
        begin += chunk;
    }
  return progressed;
}

bool Search::reducePipeline() {
  bool progressed = false;
  for (unsigned i = best.smallest.pipeline.size(); i-- > 0;) {
    Case fewer = best.smallest;
    fewer.pipeline.erase(fewer.pipeline.begin() + i);
    if (!fewer.pipeline.empty() && offer(fewer, best.ops)) {
      progressed = true;
      continue;
    }
    for (unsigned j = best.smallest.pipeline[i].options.size(); j-- > 0;) {
      Case plainer = best.smallest;
      std::vector<std::string> &options = plainer.pipeline[i].options;
      options.erase(options.begin() + j);
      progressed |= offer(plainer, best.ops);
    }
  }
  return progressed;
}

llvm::Expected<Minimizer::Result> Search::run() {
  std::optional<Edited> printed = minimizer.sandbox.call(
      applyEdit, best.smallest.ir, {changeNothing, 0, 0});
  if (!printed || !printed->ir)
    return makeError("the built-in MLIR cannot read this IR, so it cannot "
                     "reduce it");
  best.ops = printed->ops;
  offer({*printed->ir, best.smallest.pipeline}, best.ops);

  for (bool progressed = true; progressed && !isLate();) {
    progressed = reducePipeline();
    for (const Stage &stage : getStages()) {
      unsigned before = best.ops;
      progressed |= runStage(stage);
      // A fine stage is wasted on ops that a coarse one can now remove.
      constexpr unsigned manyOps = 40;
      if (!stage.inBulk && best.ops > manyOps && best.ops < before)
        break;
    }
  }
  return best;
}

llvm::Expected<Minimizer::Result> Minimizer::minimize(const Case &start) const {
  return Search(*this, start).run();
}
