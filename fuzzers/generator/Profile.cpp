#include "fuzzers/generator/Profile.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace loopfuzz;

/// How many cases in a hundred have each trait.
static constexpr std::pair<Feature, unsigned> traitShares[] = {
    {Feature::CarriedValues, 45},
    {Feature::DynamicBounds, 40},
    {Feature::DynamicShapes, 20},
    {Feature::MinMaxBounds, 20},
    {Feature::Steps, 40},
    {Feature::Negatives, 30},
    {Feature::EmptyThings, 20},
    {Feature::Division, 30},
    {Feature::SemiAffine, 15},
    {Feature::ApplyChains, 25},
    {Feature::MixedAccess, 20},
    {Feature::StridedArguments, 12},
    {Feature::MemorySpaces, 8},
    {Feature::Floats, 20},
    {Feature::MixedTypes, 25},
    {Feature::IndexElements, 6},
    {Feature::NarrowLoops, 20},
    {Feature::HugeConstants, 10},
    {Feature::Poison, 6},
    {Feature::DeadCode, 15},
    {Feature::Odd, 3}};

static unsigned getNestDepth(const PassCall &call) {
  if (auto sizes = call.getOption("virtual-vector-size"))
    return sizes->count(',') + 1;
  if (!StringRef(call.name).starts_with("convert-affine"))
    return 0;
  unsigned depth = 0;
  for (StringRef key : {"gpu-block-dims", "gpu-thread-dims"}) {
    unsigned dims = 1;
    llvm::to_integer(call.getOption(key).value_or("1"), dims);
    depth += std::min(dims, 3U);
  }
  return depth;
}

Profile::Profile(const Pipeline &pipeline, Random &random)
    : extent(random.oneOf({2, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8})) {
  unsigned density = random.oneOf({0, 0, 5, 10, 10, 25});
  for (unsigned feature = 0; feature < unsigned(firstTrait); ++feature)
    enabled[feature] = random.percent(density);
  for (auto [trait, share] : traitShares)
    set(trait, random.percent(share));

  // The IR is made for the last pass, or for the passes that prepare it.
  const PassEntry *aim = findPass(pipeline.back().name);
  nestDepth = getNestDepth(pipeline.back());
  for (const PassCall &call : llvm::drop_begin(llvm::reverse(pipeline))) {
    for (Feature feature : aim->needs)
      if (feature > Feature::Odd || random.percent(30))
        set(feature, true);
    if (llvm::is_contained(aim->preparedBy, call.name))
      aim = findPass(call.name);
  }
  for (Feature feature : aim->avoids)
    if (random.percent(85))
      set(feature, false);

  SmallVector<Feature> constructs;
  for (Feature feature : aim->needs)
    if (feature < firstTrait)
      constructs.push_back(feature);
    else if (feature > Feature::Odd || random.percent(75))
      set(feature, true);
  while (aim->needs.empty() && constructs.size() < 3)
    constructs.push_back(Feature(random.below(unsigned(firstTrait))));
  random.shuffle(constructs);
  for (auto [position, feature] : llvm::enumerate(constructs))
    needed[unsigned(feature)] = position == 0 || random.percent(35);
  enabled |= needed;
}

PassCall loopfuzz::makeCall(const PassEntry &pass, Random &random) {
  PassCall call{pass.name.str()};
  if (!pass.anchor.empty())
    call.nesting.push_back(pass.anchor.str());
  for (const OptionRange &option : pass.options) {
    if (!random.percent(option.percent))
      continue;
    SmallVector<StringRef, 16> values;
    option.values.split(values, '|');
    auto [value, companion] = random.pick(values).split(' ');
    call.options.push_back((option.key + "=" + value).str());
    if (!companion.empty())
      call.options.push_back(companion.str());
  }
  return call;
}

Pipeline loopfuzz::makePipeline(const PassEntry &pass, Random &random) {
  Pipeline pipeline = {makeCall(pass, random)};
  auto prepend = [&](const PassEntry &earlier) {
    pipeline.insert(pipeline.begin(), makeCall(earlier, random));
  };
  for (const PassEntry *first = &pass;
       pipeline.size() < 3 && !first->preparedBy.empty() && random.percent(25);)
    prepend(*(first = findPass(random.pick(first->preparedBy))));

  // One pass's output is IR that the generator would not write for the next.
  while (pipeline.size() < 4 && random.percent(pipeline.size() > 1 ? 15 : 8)) {
    const PassEntry *other = random.pick(getPassesOf(
        random.oneOf<StringRef>({"folding", "loops", pass.target})));
    if (!other->ours && !llvm::is_contained(other->needs, Feature::Scripted) &&
        other->name != "finalize-memref-to-llvm")
      prepend(*other);
  }
  return pipeline;
}
