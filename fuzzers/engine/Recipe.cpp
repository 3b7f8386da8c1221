#include "fuzzers/engine/Recipe.h"

#include "fuzzers/generator/Generator.h"
#include "fuzzers/mutators/Mutate.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::keepAllowed(Pipeline &pipeline, const PassEntry &pass,
                           ArrayRef<const PassEntry *> allowedPasses) {
  if (!allowedPasses.empty())
    llvm::erase_if(pipeline, [&](const PassCall &call) {
      return !llvm::is_contained(allowedPasses, findPass(call.name)) &&
             !llvm::is_contained(pass.preparedBy, call.name);
    });
}

static Draft generateSmallest(MLIRContext &context, const Recipe &recipe) {
  Draft smallest = generateDraft(context, *recipe.pass, recipe.seed);
  for (unsigned draw = 1; draw < recipe.draws; ++draw) {
    Draft next = generateDraft(context, *recipe.pass, recipe.seed + draw);
    if (countOps(*next.module) < countOps(*smallest.module))
      smallest = std::move(next);
  }
  return smallest;
}

Draft Recipe::makeDraft(Worker &worker) const {
  MLIRContext &context = worker.getContext();
  auto &bases = worker.getCache<LastRead<struct Base>>();
  auto &donors = worker.getCache<LastRead<struct Donor>>();
  std::optional<Draft> draft;
  if (const Draft *original = base ? bases.get(*base, context) : nullptr)
    draft = mutateDraft(
        *original, donor ? donors.get(*donor, context) : nullptr, *pass, seed);
  if (!draft)
    draft = generateSmallest(context, *this);
  keepAllowed(draft->pipeline, *pass, allowedPasses);
  return std::move(*draft);
}
