#include "fuzzers/generator/Profile.h"

#include "fuzzers/generator/Constructs.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
struct Trait {
  const Feature *feature;
  /// How many cases in a hundred have it.
  unsigned share;
};
} // namespace

/// The traits that come about by chance, besides `Regular`.
static constexpr Trait oddities[] = {
    {&Feature::CarriedValues, 55}, {&Feature::DynamicBounds, 45},
    {&Feature::DynamicShapes, 20}, {&Feature::MinMaxBounds, 20},
    {&Feature::Steps, 45},         {&Feature::Offsets, 55},
    {&Feature::Negatives, 30},     {&Feature::EmptyThings, 25},
    {&Feature::Division, 35},      {&Feature::SemiAffine, 15},
    {&Feature::ApplyChains, 25},   {&Feature::SymbolsAsDims, 20},
    {&Feature::MixedAccess, 25},   {&Feature::StridedArguments, 12},
    {&Feature::MemorySpaces, 8},   {&Feature::Floats, 20},
    {&Feature::MixedTypes, 25},    {&Feature::IndexElements, 6},
    {&Feature::NarrowLoops, 20},   {&Feature::HugeConstants, 10},
    {&Feature::Large, 3},          {&Feature::Poison, 6},
    {&Feature::DeadCode, 15},      {&Feature::Odd, 3}};

static bool isTrait(Feature feature) {
  return feature == Feature::Regular ||
         llvm::any_of(oddities,
                      [&](Trait trait) { return *trait.feature == feature; });
}

/// A trait may have statements too, but is not picked as a construct is.
static ArrayRef<const Construct *> getPickable() {
  static const std::vector<const Construct *> pickable = [] {
    std::vector<const Construct *> all;
    for (const Construct &construct : getConstructs())
      if (!isTrait(construct.feature))
        all.push_back(&construct);
    return all;
  }();
  return pickable;
}

/// Null for a trait.
static const Construct *findConstruct(Feature feature) {
  for (const Construct *construct : getPickable())
    if (construct->feature == feature)
      return construct;
  return nullptr;
}

/// Whether only a pass's needs turn it on.
static bool isOnDemand(Feature feature) {
  return !findConstruct(feature) && !isTrait(feature);
}

static Feature pickConstructWith(bool Construct::*property, Random &random) {
  return random
      .pick(llvm::filter_to_vector(
          getPickable(),
          [&](const Construct *construct) { return construct->*property; }))
      ->feature;
}

static bool needsFamily(const PassEntry &pass, StringRef family) {
  return !family.empty() && llvm::any_of(pass.needs, [&](Feature feature) {
    const Construct *construct = findConstruct(feature);
    return construct && construct->family == family;
  });
}

void Profile::pickTraits(Random &random) {
  // Passes give up at the first thing that they do not know, so their depths
  // are reached by plain cases with one oddity.
  unsigned boldness = random.oneOf({30, 30, 100, 100, 130});
  for (auto [feature, share] : oddities)
    set(*feature, random.percent(share * boldness / 100));
  set(Feature::Regular, random.percent(35));
  if (has(Feature::MixedAccess))
    set(pickConstructWith(&Construct::hidesAccesses, random), true);
}

void Profile::pickNeeds(const PassEntry &aim, Random &random) {
  for (Feature feature : aim.avoids)
    if (random.percent(findConstruct(feature) ? 85 : 65))
      set(feature, false);

  SmallVector<Feature> constructs;
  for (Feature feature : aim.needs)
    if (findConstruct(feature))
      constructs.push_back(feature);
    else if (isOnDemand(feature) || random.percent(75))
      set(feature, true);
  while (aim.needs.empty() && constructs.size() < 3)
    constructs.push_back(
        random.percent(35)
            ? pickConstructWith(&Construct::isRichInFolders, random)
            : random.pick(getPickable())->feature);
  random.shuffle(constructs);
  for (auto [position, feature] : llvm::enumerate(constructs))
    if (position == 0 || random.percent(35))
      needed.set(feature.getNumber());
  enabled |= needed;
}

Profile::Profile(const Pipeline &pipeline, Random &random)
    : extent(random.oneOf({2, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8})) {
  unsigned density = random.oneOf({0, 0, 5, 10, 10, 25});
  for (const Construct *construct : getPickable())
    set(construct->feature, random.percent(density));
  pickTraits(random);

  const PassEntry *aim = findPass(pipeline.back().name);
  WantedSize size =
      aim->getWantedSize ? aim->getWantedSize(pipeline.back()) : WantedSize();
  nestDepth = size.nestDepth;
  if (size.isLarge && random.percent(70))
    set(Feature::Large, true);
  if (has(Feature::Large))
    extent = random.oneOf({9, 12, 13, 16, 16});

  // The IR is made for the last pass, or for the passes that prepare it.
  for (const PassCall &call : llvm::drop_begin(llvm::reverse(pipeline))) {
    for (Feature feature : aim->needs)
      if (isOnDemand(feature) || (density > 0 && random.percent(40)))
        set(feature, true);
    if (llvm::is_contained(aim->preparedBy, call.name))
      aim = findPass(call.name);
  }
  for (const Construct *construct : getPickable())
    if (density > 0 && random.percent(18) &&
        needsFamily(*aim, construct->family))
      set(construct->feature, true);
  pickNeeds(*aim, random);
}

bool Profile::suggestsAffine() const {
  return llvm::any_of(getPickable(), [&](const Construct *construct) {
    return construct->suggestsAffine && has(construct->feature);
  });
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
    const PassEntry *other = random.pick(getPassesOf(random.oneOf<StringRef>(
        {targets::folding, targets::loops, pass.target})));
    if (other->mayRunFirst)
      prepend(*other);
  }
  return pipeline;
}
