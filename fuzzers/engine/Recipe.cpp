#include "fuzzers/engine/Recipe.h"

#include "fuzzers/generator/Generator.h"
#include "fuzzers/mutators/Mutate.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
/// Parses a case once for all the recipes in a row that name it.
class LastRead {
public:
  /// Null if `text` is no valid case.
  const Draft *get(const std::string &text, MLIRContext &context) {
    if (text != lastText) {
      lastText = text;
      auto written = llvm::expectedToOptional(Case::parse(text));
      draft = written ? llvm::expectedToOptional(Draft::read(*written, context))
                      : std::nullopt;
    }
    return draft ? &*draft : nullptr;
  }

private:
  std::string lastText;
  std::optional<Draft> draft;
};
} // namespace

void loopfuzz::keepCompany(Pipeline &pipeline, const PassEntry &pass,
                           ArrayRef<const PassEntry *> company) {
  if (!company.empty())
    llvm::erase_if(pipeline, [&](const PassCall &call) {
      return !llvm::is_contained(company, findPass(call.name)) &&
             !llvm::is_contained(pass.preparedBy, call.name);
    });
}

static Message toMessage(const Recipe &recipe) {
  return {pack(recipe), recipe.base.str(), recipe.donor.str()};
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

static Draft follow(MLIRContext &context, const Message &request) {
  static auto &bases = *new LastRead, &donors = *new LastRead;
  auto recipe = unpack<Recipe>(request[0]);
  const std::string &base = request[1], &donor = request[2];
  std::optional<Draft> draft;
  if (const Draft *original = base.empty() ? nullptr : bases.get(base, context))
    draft = mutateDraft(*original,
                        donor.empty() ? nullptr : donors.get(donor, context),
                        *recipe.pass, recipe.seed);
  if (!draft)
    draft = generateSmallest(context, recipe);
  keepCompany(draft->pipeline, *recipe.pass, recipe.company);
  return std::move(*draft);
}

Outcome Recipe::screen(Checker &checker) const {
  return checker.screen(follow, toMessage(*this));
}

std::optional<std::string> Recipe::write(Sandbox &sandbox) const {
  Job job = [](MLIRContext &context, const Message &request) -> Message {
    return {follow(context, request).write().str()};
  };
  std::optional<Message> reply = sandbox.run(job, toMessage(*this));
  return reply ? std::optional(std::move(reply->front())) : std::nullopt;
}
