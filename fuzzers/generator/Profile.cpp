#include "fuzzers/generator/Profile.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace loopfuzz;

/// How many cases in a hundred have each trait.
static constexpr std::pair<Feature, unsigned> traitShares[] = {
    {Feature::CarriedValues, 55}, {Feature::DynamicBounds, 45},
    {Feature::DynamicShapes, 20}, {Feature::MinMaxBounds, 20},
    {Feature::Steps, 45},         {Feature::Offsets, 55},
    {Feature::Negatives, 30},     {Feature::EmptyThings, 25},
    {Feature::Division, 35},      {Feature::SemiAffine, 15},
    {Feature::ApplyChains, 25},   {Feature::SymbolsAsDims, 20},
    {Feature::MixedAccess, 25},   {Feature::StridedArguments, 12},
    {Feature::MemorySpaces, 8},   {Feature::Floats, 20},
    {Feature::MixedTypes, 25},    {Feature::IndexElements, 6},
    {Feature::NarrowLoops, 20},   {Feature::HugeConstants, 10},
    {Feature::Large, 3},          {Feature::Poison, 6},
    {Feature::DeadCode, 15},      {Feature::Odd, 3}};

/// A pass that needs one construct of a family is apt to meet the others.
static constexpr std::pair<Feature, Feature> families[] = {
    {Feature::AffineApply, Feature::Invariants},
    {Feature::ScfFor, Feature::Forall},
    {Feature::Globals, Feature::Vectors}};

/// A pass that takes any IR gets more of these, whose ops have most rewrites.
static constexpr Feature richInFolders[] = {
    Feature::Arithmetic, Feature::AffineApply,  Feature::Branches,
    Feature::Views,      Feature::VectorChains, Feature::TensorChains};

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

/// Whether the pass weighs a nest's footprint against a memory of one KiB.
static bool hasSmallMemory(const PassCall &call) {
  return !call.getOption("tile-size") && !call.getOption("tile-sizes") &&
         llvm::any_of(
             ArrayRef<StringRef>{"cache-size", "fast-mem-capacity"},
             [&](StringRef key) { return call.getOption(key) == "1"; });
}

Profile::Profile(const Pipeline &pipeline, Random &random)
    : extent(random.oneOf({2, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8})) {
  unsigned density = random.oneOf({0, 0, 5, 10, 10, 25});
  for (unsigned feature = 0; feature < unsigned(firstTrait); ++feature)
    enabled[feature] = random.percent(density);
  // Passes give up at the first thing that they do not know, so their depths
  // are reached by plain cases with one oddity.
  unsigned boldness = random.oneOf({30, 30, 100, 100, 130});
  for (auto [trait, share] : traitShares)
    set(trait, random.percent(share * boldness / 100));
  set(Feature::Regular, random.percent(35));
  if (hasSmallMemory(pipeline.back()) && random.percent(70))
    set(Feature::Large, true);
  if (has(Feature::Large))
    extent = random.oneOf({9, 12, 13, 16, 16});
  if (has(Feature::MixedAccess))
    set(random.oneOf({Feature::Views, Feature::Vectors, Feature::Calls,
                      Feature::Buffers, Feature::Atomics,
                      Feature::PlainAccess}),
        true);

  // The IR is made for the last pass, or for the passes that prepare it.
  const PassEntry *aim = findPass(pipeline.back().name);
  nestDepth = getNestDepth(pipeline.back());
  for (const PassCall &call : llvm::drop_begin(llvm::reverse(pipeline))) {
    for (Feature feature : aim->needs)
      if (feature > Feature::Odd || (density > 0 && random.percent(40)))
        set(feature, true);
    if (llvm::is_contained(aim->preparedBy, call.name))
      aim = findPass(call.name);
  }
  for (auto [first, last] : families)
    if (density > 0 && llvm::any_of(aim->needs, [&, first = first,
                                                 last = last](Feature feature) {
          return feature >= first && feature <= last;
        }))
      for (auto feature = unsigned(first); feature <= unsigned(last); ++feature)
        if (random.percent(18))
          enabled.set(feature);
  for (Feature feature : aim->avoids)
    if (random.percent(feature < firstTrait ? 85 : 65))
      set(feature, false);

  SmallVector<Feature> constructs;
  for (Feature feature : aim->needs)
    if (feature < firstTrait)
      constructs.push_back(feature);
    else if (feature > Feature::Odd || random.percent(75))
      set(feature, true);
  while (aim->needs.empty() && constructs.size() < 3)
    constructs.push_back(random.percent(35)
                             ? random.pick(richInFolders)
                             : Feature(random.below(unsigned(firstTrait))));
  random.shuffle(constructs);
  for (auto [position, feature] : llvm::enumerate(constructs))
    if (position == 0 || random.percent(35))
      needed.set(unsigned(feature));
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
