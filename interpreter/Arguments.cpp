#include "interpreter/Arguments.h"

#include "interpreter/Decoder.h"
#include "interpreter/Launch.h"
#include "interpreter/UnusualValues.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

namespace {
struct Recipe {
  /// Dynamic sizes are `size` plus less than `spread`.
  int64_t size, spread;
  /// Integers take these in turn, by their position.
  int64_t integers[3];
};
} // namespace

/// The first sets cover the most, and the ones after them are the most likely
/// to be defined. Every fourth set, from set 2, takes the program's constants.
static constexpr Recipe recipes[] = {
    {6, 1, {5, 3, 4}}, {0, 1, {0, 0, 0}}, {7, 1, {}}, {2, 3, {-2, 1, 2}},
    {4, 1, {0, 1, 0}}, {8, 1, {2, 1, 1}}, {1, 1, {}}, {16, 1, {4, 4, 4}},
    {1, 1, {1, 1, 1}}, {0, 2, {1, -1, 0}}};

/// After these, the sets go through each constant and its two neighbours.
static constexpr unsigned numMixedSets = 64, maxSweptConstants = 40;

static bool takesConstants(unsigned set) {
  return set % 4 == 2 || set >= numMixedSets;
}

uint32_t scramble(uint64_t first, uint64_t second) {
  uint64_t bits = (first * 1000003 + second + 1) * 0x9E3779B97F4A7C15;
  return ((bits ^ bits >> 29) * 0xBF58476D1CE4E5B9) >> 32;
}

static Recipe getRecipe(unsigned set) {
  if (set < std::size(recipes))
    return recipes[set];
  return {set % 16 == 12 ? 33 : 1 + scramble(set, 1000) % 10,
          set % 3 == 0 ? 4 : 1};
}

bool Arguments::canPass(Type type) {
  if (!isSupported(type) || !ScalarType::get(type).width ||
      isa<UnrankedMemRefType>(type))
    return false;
  auto memref = dyn_cast<MemRefType>(type);
  return !memref || (!isa<BaseMemRefType>(memref.getElementType()) &&
                     isa<StridedLayoutAttr, AffineMapAttr>(memref.getLayout()));
}

Arguments::Arguments(const Function &function, Arena &arena)
    : types(cast<FunctionOpInterface>(function.op).getArgumentTypes()),
      constants(function.constants),
      isKernel(isa<gpu::GPUFuncOp>(function.op)) {
  if (isKernel)
    knownSizes = getKnownSizes(function.op);
  for (Type type : types) {
    Parameter &parameter = parameters.emplace_back();
    parameter.scalar = ScalarType::get(type);
    parameter.specialValues = getSpecialValues(parameter.scalar);
    parameter.isIndex = getElementTypeOrSelf(type).isIndex();
    if (auto shaped = dyn_cast<ShapedType>(type)) {
      parameter.isAggregate = true;
      parameter.shape = shaped.getShape();
      if (auto vector = dyn_cast<VectorType>(shaped.getElementType()))
        parameter.elementShape = vector.getShape();
    }
    if (auto memref = dyn_cast<MemRefType>(type))
      parameter.layout = Layout::get(memref, arena);
    llvm::copy_if(parameter.shape, std::back_inserter(constants),
                  ShapedType::isStatic);
  }
  constants.push_back(1);
  llvm::sort(constants);
  constants.erase(llvm::unique(constants), constants.end());
}

unsigned Arguments::countOrdinarySets(bool isQuick) const {
  if (parameters.empty() && !isKernel)
    return 1;
  bool onlyContentsVary = llvm::all_of(parameters, [](const Parameter &p) {
    return p.isAggregate && !ShapedType::isDynamicShape(p.shape);
  });
  if (isQuick)
    return onlyContentsVary && !isKernel ? 2 : 8;
  if (onlyContentsVary)
    return numMixedSets / 4;
  return numMixedSets +
         3 * std::min<size_t>(constants.size(), maxSweptConstants);
}

int64_t Arguments::pickInteger(unsigned set, unsigned position) const {
  if (set >= numMixedSets) {
    // The largest first: the mixed sets are full of small numbers.
    unsigned turn = set - numMixedSets;
    return uint64_t(constants[constants.size() - 1 - turn / 3]) + turn % 3 - 1;
  }
  if (takesConstants(set)) {
    unsigned round = set / 4;
    size_t choice =
        constants.size() / 2 + round / 2 + position * (1 + round % 2);
    return uint64_t(constants[choice % constants.size()]) + (round + 1) % 3 - 1;
  }
  Recipe recipe = getRecipe(set);
  if (set < std::size(recipes))
    return recipe.integers[position % 3];
  if (set % 4 == 0)
    return scramble(set, position) % (recipe.size + 1);
  if (set % 4 == 1)
    return int64_t(scramble(set, position) % 14) - 4;
  // All the same, and every small number in turn.
  return set / 4 - 4;
}

Val Arguments::pickScalar(unsigned set, unsigned position) const {
  const Parameter &parameter = parameters[position];
  ScalarType type = parameter.scalar;
  if (type.width == 1)
    return makeBool(set < 2 ? set == 0 : scramble(set, position) % 2);
  bool isExtreme = set % 16 == 13 && set < numMixedSets && !parameter.isIndex;
  unsigned choice = scramble(set, position) % 4;
  if (!type.isFloat())
    return type.fromInt(isExtreme ? uint64_t(type.getMin()) - choice % 2
                                  : pickInteger(set, position));
  const double extremes[] = {NAN, INFINITY, -0.0, 0.5};
  return isExtreme ? makeReal(extremes[choice])
                   : type.fromInt(pickInteger(set, position) % 16);
}

Ints Arguments::pickSizes(unsigned set, unsigned position) const {
  constexpr int64_t maxGrowth = 64;
  Recipe recipe = getRecipe(set);
  // An index that is near a constant should still be inside the buffers.
  for (auto [other, parameter] : llvm::enumerate(parameters))
    if (takesConstants(set) && parameter.isIndex && !parameter.isAggregate)
      if (int64_t index = pickInteger(set, other); index <= maxGrowth)
        recipe.size = std::max(recipe.size, index + 1);
  Ints sizes(parameters[position].shape);
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (ShapedType::isDynamic(size))
      size = recipe.size + (position + dim) % recipe.spread;
  return sizes;
}

ArgumentSet Arguments::getOrdinarySet(unsigned number) const {
  ArgumentSet set{number};
  for (auto [position, parameter] : llvm::enumerate(parameters))
    if (parameter.isAggregate)
      set.choices.push_back({{}, pickSizes(number, position)});
    else
      set.choices.push_back({pickScalar(number, position)});
  return set;
}

Ints Arguments::getLaunchSizes(const ArgumentSet &set) const {
  // Many kernels race unless each thread has its own elements.
  static constexpr int64_t launches[][6] = {
      {1, 1, 1, 4, 1, 1}, {1, 1, 1, 1, 1, 1}, {3, 1, 1, 1, 1, 1},
      {1, 1, 1, 1, 1, 1}, {2, 1, 1, 3, 1, 1}, {1, 1, 1, 2, 3, 1},
      {2, 2, 2, 2, 2, 2}};
  Ints sizes{ArrayRef(launches[set.number % std::size(launches)])};
  for (auto [size, known] : llvm::zip(sizes, knownSizes))
    size = known > 0 ? known : size;
  return sizes;
}

Val Arguments::pickOrdinaryElement(unsigned set, unsigned position,
                                   int64_t element) const {
  const Parameter &parameter = parameters[position];
  ScalarType type = parameter.scalar;
  if (type.width == 1)
    return makeBool(scramble(set + element, position) % 2);
  // These may be subscripts of other buffers.
  if (parameter.isIndex && set % 2)
    return makeInt((element + position + set / 2) % (set % 4 == 1 ? 2 : 3));
  // Primes, so that neighbours differ in any row length, and sums stay exact.
  int64_t period = type.isFloat() && type.width == 16 ? 7 : 251;
  if (set == 0)
    return type.fromInt(1 + (element + 20 * position) % period);
  period = std::min<int64_t>(period, 61);
  int64_t value = (element * (3 + set % 4) + 17 * position + set) % period;
  return type.fromInt(set % 2 ? value - period / 3 : value + 1);
}

Val Arguments::pickElement(const ArgumentSet &set, unsigned position,
                           int64_t element) const {
  const Parameter &parameter = parameters[position];
  const ArgumentSet::Choice &choice = set.choices[position];
  uint64_t number = choice.first + element * choice.step;
  if (choice.fill == Fill::Special)
    return parameter.specialValues[number % parameter.specialValues.size()];
  if (choice.fill == Fill::Near)
    return getNeighbour(parameter.scalar, choice.scalar, int(number % 3) - 1);
  if (choice.fill == Fill::Wide)
    return getWideValue(parameter.scalar, uint64_t(scramble(number, position))
                                                  << 32 |
                                              scramble(position, number));
  return parameter.isAggregate
             ? pickOrdinaryElement(set.number, position, element)
             : choice.scalar;
}

/// Dynamic offsets and strides that leave gaps, and let no elements overlap.
static Ints pickSymbols(const Layout &layout, ArrayRef<int64_t> sizes,
                        unsigned set) {
  Ints symbols(layout.numSymbols);
  if (layout.kind != Layout::Kind::Strided) {
    for (auto [i, symbol] : llvm::enumerate(symbols))
      symbol = set % 2 ? 1 + i + set % 3 : 17 + 2 * i + set;
    return symbols;
  }
  uint64_t span = 1, below = 0;
  for (auto [size, stride] : llvm::zip(sizes, layout.strides)) {
    if (ShapedType::isDynamic(stride) || size == 0)
      continue;
    uint64_t reach = uint64_t(size - 1) * std::abs(stride);
    span += reach;
    below += stride < 0 ? reach : 0;
  }
  auto symbol = symbols.rbegin();
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (!ShapedType::isDynamic(layout.strides[dim]))
      continue;
    *symbol++ = span + (set + 1) % 2;
    span = symbol[-1] * uint64_t(std::max<int64_t>(sizes[dim], 1));
  }
  if (ShapedType::isDynamic(layout.offset))
    *symbol = below + (set + 2) % 3;
  return symbols;
}

Val Arguments::make(Machine &m, const ArgumentSet &set, unsigned position,
                    ArrayRef<int64_t> minExtents, Ints *extents) const {
  const Parameter &parameter = parameters[position];
  if (!parameter.isAggregate)
    return pickElement(set, position, 0);
  int64_t next = 0;
  auto makeFilled = [&](ArrayRef<int64_t> shape) {
    Aggregate *all = m.makeAggregate(shape);
    for (size_t i = 0; all && i < all->elements.size(); ++i)
      all->elements[i] = pickElement(set, position, next++);
    return makeVal(all);
  };
  ArrayRef<int64_t> sizes = set.choices[position].sizes;
  if (!parameter.layout) {
    if (isa<MemRefType>(types[position]))
      m.giveUp("takes an enormous layout");
    return makeFilled(sizes);
  }
  const View *view = parameter.layout->allocate(
      m, sizes, pickSymbols(*parameter.layout, sizes, set.number),
      Storage::Heap, minExtents, extents);
  if (view)
    forEachIndex(sizes, [&](ArrayRef<int64_t> index, int64_t) {
      view->buffer->cells[getAddress(*view, index)] =
          parameter.elementShape ? makeFilled(*parameter.elementShape)
                                 : pickElement(set, position, next++);
    });
  return makeVal(view);
}

} // namespace loopfuzz::interpreter
