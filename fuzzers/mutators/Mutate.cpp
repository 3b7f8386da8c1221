#include "fuzzers/mutators/Mutate.h"

#include "fuzzers/generator/Generator.h"
#include "fuzzers/generator/Validity.h"
#include "fuzzers/mutators/Edits.h"
#include "ir/Context.h"

using namespace mlir;
using namespace loopfuzz;

/// A case may grow up to these, or stay as large as it was.
static constexpr unsigned maxOps = 150;
static constexpr int64_t maxWork = 2000;

namespace {
struct Edit {
  bool (*apply)(ProgramBuilder &);
  unsigned weight;
  /// Its weight in a case that is near its largest size.
  unsigned weightWhenLarge;
};
} // namespace

static constexpr Edit edits[] = {
    {insertStatement, 16, 0}, {insertNeededStatement, 5, 0},
    {deleteOp, 14, 40},       {moveOp, 5, 5},
    {duplicateOp, 4, 0},      {wrapOps, 7, 0},
    {unwrapOp, 3, 5},         {addCarriedValue, 4, 0},
    {rewireOperand, 10, 10},  {changeConstant, 7, 5},
    {changeOperator, 3, 3},   {changeBufferType, 5, 3},
    {changeAccess, 14, 8},    {changeBounds, 12, 8},
    {changeMap, 6, 4}};

static Pipeline mutatePipeline(Pipeline pipeline, const PassEntry &pass,
                               Random &random) {
  if (pipeline.empty() || pipeline.back().name != pass.name ||
      !llvm::all_of(pipeline, [](const PassCall &call) {
        return findPass(call.name) != nullptr;
      }))
    return makePipeline(pass, random);
  size_t position = random.below(pipeline.size());
  if (random.percent(25))
    pipeline[position] = makeCall(*findPass(pipeline[position].name), random);
  else if (position + 1 < pipeline.size() && random.percent(20))
    pipeline.erase(pipeline.begin() + position);
  else if (random.percent(8))
    return makePipeline(pass, random);
  return pipeline;
}

/// About how many ops running `op` takes.
static int64_t estimateWork(Operation *op, Ranges &ranges) {
  int64_t work = 0;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      work += inner.getNumRegions() > 0 ? estimateWork(&inner, ranges) : 1;
  for (Value loopIndex : getInductionVars(op))
    if (Interval range = ranges.of(loopIndex); range.isKnown())
      work = std::min(work * range.getCount(), Interval::limit);
  return work;
}

static int64_t estimateWork(ModuleOp module) {
  Ranges ranges;
  return estimateWork(module, ranges);
}

static void addFunctionIfNone(ProgramBuilder &b) {
  if (pickOp(b, [](Operation *) { return true; }))
    return;
  b.setInsertionPointToEnd(b.module.getBody());
  auto function =
      func::FuncOp::create(b, b.makeSymbol("main"), b.getFunctionType({}, {}));
  b.setInsertionPointToStart(function.addEntryBlock());
  func::ReturnOp::create(b);
}

/// One to three edits, of which `first` is the first if it is given.
static void editModule(ModuleOp module, const Profile &profile, bool isLarge,
                       function_ref<bool(ProgramBuilder &)> first,
                       Random &random) {
  SmallVector<unsigned, std::size(edits)> weights;
  for (const Edit &edit : edits)
    weights.push_back(isLarge ? edit.weightWhenLarge : edit.weight);
  int wanted = random.oneOf({1, 1, 1, 2, 2, 3});
  for (int tries = 0; wanted > 0 && tries < 12; ++tries) {
    // What a builder knows goes stale when an edit erases an op.
    ProgramBuilder b(module, profile, random);
    b.remainingOps = random.oneOf({2, 5, 8, 14});
    if (tries == 0)
      addFunctionIfNone(b);
    wanted -= tries == 0 && first ? first(b)
                                  : edits[random.weighted(weights)].apply(b);
  }
}

std::optional<Draft> loopfuzz::mutateDraft(const Draft &original,
                                           const Draft *donor,
                                           const PassEntry &pass,
                                           uint64_t seed) {
  constexpr unsigned maxAttempts = 5;
  Random random(seed);
  Pipeline pipeline = mutatePipeline(original.pipeline, pass, random);
  bool isForOtherPass =
      original.pipeline.empty() || original.pipeline.back().name != pass.name;
  unsigned ops = countOps(*original.module);
  bool isLarge = ops > maxOps * 2 / 3;
  auto splice = [&](ProgramBuilder &b) {
    return spliceFrom(b, *donor->module);
  };
  for (unsigned attempt = 0; attempt < maxAttempts; ++attempt) {
    function_ref<bool(ProgramBuilder &)> first;
    if (attempt <= 1 && !isLarge) {
      if (donor)
        first = splice;
      else if (isForOtherPass && random.percent(65))
        first = insertNeededStatement;
    }
    Module module = original.module.get().clone();
    editModule(*module, Profile(pipeline, random), isLarge, first, random);
    finishModule(*module, pipeline, random);
    if (countOps(*module) > std::max(ops, maxOps) ||
        !isValidAndPrintable(*module))
      continue;
    int64_t work = estimateWork(*module);
    if (work <= maxWork || work <= estimateWork(*original.module))
      return Draft{std::move(module), pipeline};
  }
  return std::nullopt;
}
