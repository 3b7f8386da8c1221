#include "interpreter/Search.h"

#include <numeric>

using namespace mlir;

namespace loopfuzz::interpreter {

/// What the sets of one stage of a thorough search share, beyond their own.
static constexpr int64_t spareFuelPerStage = 3000000;
/// The most elements that the arguments of a derived set hold.
static constexpr int64_t maxElements = 1 << 20;

namespace {
class Search {
public:
  Search(Execution &input, const Arguments &arguments, Effort effort,
         function_ref<Progress(const ArgumentSet &)> visit)
      : input(input), arguments(arguments), visit(visit),
        isQuick(effort == Effort::Quick),
        fuelPerSet(20000 + 64 * int64_t(input.program.numOps)) {}

  void tryOrdinarySets();
  void trySizesOfInput();
  void trySizesOfOutput(const Function &output);
  void tryUnusualValues();
  void tryConstants(const Function &output);

private:
  void startStage() { spareFuel = isQuick ? 0 : spareFuelPerStage; }
  bool hasOnlyScalars() const {
    return llvm::none_of(arguments.parameters,
                         [](auto &parameter) { return parameter.isAggregate; });
  }
  bool attempt(const ArgumentSet &set);
  bool attemptAndGrow(ArgumentSet set);
  bool grow(ArgumentSet &set) const;
  ArgumentSet stretch(int64_t size, std::optional<unsigned> dim,
                      std::optional<unsigned> position) const;
  void tryCombinations(ArrayRef<unsigned> positions, int64_t fuel);

  Execution &input;
  const Arguments &arguments;
  function_ref<Progress(const ArgumentSet &)> visit;
  bool isQuick, isDone = false, hasRunAllCode = false;
  int64_t fuelPerSet, spareFuel = 0, totalFuel = 0;
  unsigned numProofs = 0;
  /// Ordinary sets on which an argument was too small.
  SmallVector<unsigned, 8> tooSmall;
  /// The proof whose values are replaced by unusual ones.
  std::optional<ArgumentSet> model;
  int64_t modelFuel = 0;
};
} // namespace

/// Returns whether the set is a proof.
bool Search::attempt(const ArgumentSet &set) {
  if (isDone)
    return false;
  input.run(arguments, set, {fuelPerSet + spareFuel});
  totalFuel += input.fuelUsed;
  spareFuel = std::max<int64_t>(0, spareFuel - input.fuelUsed);
  Progress progress = visit(set);
  isDone = progress == Progress::Done;
  if (isDone || progress == Progress::None)
    return false;
  hasRunAllCode = progress == Progress::Proof;
  // A quick search gets this far too, and so has the same model.
  ++numProofs;
  if (numProofs == 1 || (numProofs == 2 && input.fuelUsed > modelFuel &&
                         input.fuelUsed <= fuelPerSet)) {
    model = set;
    modelFuel = input.fuelUsed;
  }
  return true;
}

void Search::tryOrdinarySets() {
  startStage();
  unsigned numGivenUp = 0, count = arguments.countOrdinarySets(isQuick);
  for (unsigned number = 0; number < count && !isDone; ++number) {
    if (isQuick && ((numProofs >= 4 && hasRunAllCode) || numGivenUp >= 3 ||
                    (numProofs >= 2 && totalFuel > fuelPerSet / 2)))
      return;
    ArgumentSet set = arguments.getOrdinarySet(number);
    if (!attempt(set) && tooSmall.size() < 8 && grow(set))
      tooSmall.push_back(number);
    numGivenUp += input.machine.status == Status::GaveUp;
  }
}

//===----------------------------------------------------------------------===//
// Sizes that the program asks for
//===----------------------------------------------------------------------===//

static int64_t countElements(const ArgumentSet &set) {
  int64_t count = 0;
  for (const ArgumentSet::Choice &choice : set.choices)
    count += std::min(countElements(choice.sizes), maxElements + 1);
  return count;
}

/// Enlarges the argument that was too small for the last run, if there is one.
bool Search::grow(ArgumentSet &set) const {
  const std::optional<Shortfall> &shortfall = input.machine.shortfall;
  if (!shortfall || shortfall->index >= maxElements)
    return false;
  // A loop meets the end of a buffer long before its bound, so go on to that.
  int64_t needed = shortfall->index + 1, wanted = 2 * needed;
  for (int64_t constant : arguments.constants)
    if (constant >= needed - 1 && constant < 2 * needed)
      wanted = constant + 1;

  bool hasGrown = false;
  for (auto [position, parameter, choice] :
       llvm::enumerate(arguments.parameters, set.choices)) {
    bool hasSameSizes = choice.sizes == shortfall->sizes;
    if (parameter.layout
            ? input.getArgumentBuffer(position) != shortfall->buffer
            : !hasSameSizes)
      continue;
    // Through a view, it is not known which dimension was too small.
    for (auto [dim, size] : llvm::enumerate(choice.sizes))
      if (ShapedType::isDynamic(parameter.shape[dim]) &&
          (!hasSameSizes || dim == shortfall->dim)) {
        size = hasSameSizes ? wanted : 2 * size + 1;
        hasGrown = true;
      }
  }
  return hasGrown;
}

bool Search::attemptAndGrow(ArgumentSet set) {
  constexpr unsigned maxSteps = 24;
  set.isOrdinary = false;
  for (unsigned step = 0; step < maxSteps && !isDone; ++step) {
    if (countElements(set) > maxElements)
      return false;
    if (attempt(set))
      return true;
    if (input.machine.status == Status::GaveUp || !grow(set))
      return false;
  }
  return false;
}

/// The first ordinary set with larger sizes: dimension `dim` from the end, or
/// the integer at `position`. With neither, all of them are large.
ArgumentSet Search::stretch(int64_t size, std::optional<unsigned> dim,
                            std::optional<unsigned> position) const {
  ArgumentSet set = arguments.getOrdinarySet(0);
  for (auto [i, parameter, choice] :
       llvm::enumerate(arguments.parameters, set.choices)) {
    size_t rank = parameter.shape.size();
    for (size_t back = 0; back < rank && !position; ++back)
      if (ShapedType::isDynamic(parameter.shape[rank - 1 - back]) &&
          dim.value_or(back) == back)
        choice.sizes[rank - 1 - back] = size;
    if (!dim && position.value_or(i) == i && !parameter.isAggregate &&
        !parameter.scalar.isFloat() && parameter.scalar.wrap(size) == size)
      choice.scalar = makeInt(size);
  }
  return set;
}

static bool hasDynamicSize(const Arguments::Parameter &parameter) {
  return ShapedType::isDynamicShape(parameter.shape);
}

void Search::trySizesOfInput() {
  startStage();
  // An access just past the end, say, stays there however large the buffer is.
  unsigned failuresLeft = isQuick ? numProofs == 0 : 2;
  for (unsigned number : ArrayRef(tooSmall).take_front(isQuick ? 1 : 8))
    if (failuresLeft && !attemptAndGrow(arguments.getOrdinarySet(number)))
      --failuresLeft;
  if (isQuick || hasRunAllCode ||
      llvm::none_of(arguments.parameters, hasDynamicSize))
    return;

  // A cast, a copy or a comparison may need one size exactly.
  constexpr unsigned maxStatedSizes = 16;
  llvm::SmallSetVector<int64_t, 16> stated;
  for (int64_t size :
       llvm::concat<const int64_t>(input.code.scales, arguments.constants))
    if (size > 0 && size <= maxElements && stated.size() < maxStatedSizes)
      stated.insert(size);
  for (int64_t size : stated) {
    ArgumentSet set = arguments.getOrdinarySet(0);
    ArgumentSet large = stretch(size, std::nullopt, std::nullopt);
    for (auto [choice, largeChoice] : llvm::zip(set.choices, large.choices))
      choice.sizes = largeChoice.sizes;
    set.isOrdinary = false;
    if (countElements(set) <= maxElements)
      attempt(set);
  }
}

/// The tile sizes, unroll factors and the like that a pass has written into its
/// output, if the ordinary sets do not exceed them. No two are close.
static Ints findNewScales(const Function &input, const Function &output) {
  constexpr int64_t least = 12, most = 8192;
  constexpr size_t maxScales = 3;
  Ints candidates, scales;
  for (int64_t number :
       llvm::concat<const int64_t>(output.scales, output.constants))
    if (number >= least && number <= most)
      candidates.push_back(number);
  llvm::sort(candidates, std::greater<>());
  candidates.erase(llvm::unique(candidates), candidates.end());
  // One that the input mentions as well may be a tile size too, by chance.
  for (bool wantsNew : {true, false})
    for (int64_t number : candidates) {
      auto countIn = [&](const Function &function) {
        return llvm::count(function.constants, number) +
               llvm::count(function.scales, number);
      };
      auto isClose = [&](int64_t scale) {
        return number <= scale && 2 * number > scale;
      };
      if (scales.size() < maxScales && llvm::none_of(scales, isClose) &&
          (wantsNew ? countIn(input) == 0 : countIn(output) > countIn(input)))
        scales.push_back(number);
    }
  return scales;
}

void Search::trySizesOfOutput(const Function &output) {
  llvm::SmallSetVector<unsigned, 4> dims;
  SmallVector<unsigned> integers;
  for (auto [position, parameter] : llvm::enumerate(arguments.parameters)) {
    for (auto [back, size] : llvm::enumerate(llvm::reverse(parameter.shape)))
      if (ShapedType::isDynamic(size))
        dims.insert(back);
    if (!parameter.isAggregate && !parameter.scalar.isFloat() &&
        parameter.scalar.width > 1 && integers.size() < 6)
      integers.push_back(position);
  }
  if (isQuick || isDone || dims.size() + integers.size() == 0)
    return;
  startStage();
  // In a deep nest, only one loop at a time can be longer than two tiles.
  Ints scales = findNewScales(input.code, output);
  for (int64_t scale : scales) {
    for (unsigned dim : dims)
      attemptAndGrow(stretch(2 * scale + 3, dim, std::nullopt));
    for (unsigned position : integers)
      attemptAndGrow(stretch(2 * scale + 3, std::nullopt, position));
  }
  for (int64_t scale : llvm::reverse(scales))
    for (int64_t size : {scale + 3, 2 * scale})
      if (spareFuel > 0)
        attemptAndGrow(stretch(size, std::nullopt, std::nullopt));
}

//===----------------------------------------------------------------------===//
// Unusual values
//===----------------------------------------------------------------------===//

/// Gives the arguments at `positions` every combination of special values, in
/// an order that spreads them well in case the fuel ends first.
void Search::tryCombinations(ArrayRef<unsigned> positions, int64_t fuel) {
  constexpr uint64_t maxCombinations = uint64_t(1) << 48;
  // Starting a run costs as much as this many steps.
  constexpr int64_t fuelPerStart = 8;
  uint64_t count = 1;
  for (unsigned position : positions)
    count =
        std::min(count * arguments.parameters[position].specialValues.size(),
                 maxCombinations);
  uint64_t leap = count * 0.618 + 1;
  while (std::gcd(leap, count) != 1)
    ++leap;

  ArgumentSet set = *model;
  set.isOrdinary = false;
  uint64_t combination = 0;
  // One round gives each element every value. The others vary its neighbours.
  constexpr uint64_t maxWholeRound = 1000;
  uint64_t turns = count * (hasOnlyScalars() ? 1 : 4);
  for (uint64_t turn = 0; turn < turns && fuel > 0 && !isDone; ++turn) {
    uint64_t digits = combination = (combination + leap) % count;
    for (unsigned position : positions) {
      size_t base = arguments.parameters[position].specialValues.size();
      ArgumentSet::Choice &choice = set.choices[position];
      choice.fill = Fill::Special;
      choice.first = digits % base;
      choice.step = turn < (count <= maxWholeRound ? count : 1)
                        ? 1
                        : scramble(turn, position) % base;
      digits = count < maxCombinations ? digits / base : scramble(turn, digits);
    }
    spareFuel = isQuick ? 0 : 2 * modelFuel;
    attempt(set);
    fuel -= input.fuelUsed + fuelPerStart;
  }
}

void Search::tryUnusualValues() {
  // Indices and integers also steer the program, and unusual ones often make it
  // undefined. So the groups grow: floats, all but indices, all.
  SmallVector<unsigned, 8> groups[3];
  for (auto [position, parameter] : llvm::enumerate(arguments.parameters)) {
    unsigned first = parameter.scalar.isFloat() ? 0 : parameter.isIndex ? 2 : 1;
    for (unsigned group = first; group < 3; ++group)
      groups[group].push_back(position);
  }
  // Enough for all combinations of three scalars in a few ops. Buffers try many
  // values in each run.
  int64_t fuel = isQuick            ? 1
                 : !model           ? 5000
                 : hasOnlyScalars() ? 300000
                                    : 40000;
  if (isQuick && (!model || modelFuel > fuelPerSet / 4))
    return;
  if (!model)
    model = arguments.getOrdinarySet(0);
  for (unsigned group = 0; group < 3; ++group) {
    if (groups[group].size() == (group ? groups[group - 1].size() : 0))
      continue;
    for (unsigned turn = 0; turn < (isQuick ? group < 2 : 2); ++turn) {
      ArgumentSet set = *model;
      set.isOrdinary = false;
      for (unsigned position : groups[group]) {
        set.choices[position].fill = Fill::Wide;
        set.choices[position].first = turn * maxElements;
      }
      spareFuel = isQuick ? 0 : 2 * modelFuel;
      attempt(set);
    }
    tryCombinations(groups[group], fuel);
  }
}

/// Puts the constants of both programs, and their neighbours, into one argument
/// at a time.
void Search::tryConstants(const Function &output) {
  constexpr size_t maxConstants = 12;
  if (isQuick || !model)
    return;
  startStage();
  // The bits of each integer and float, the output's first.
  llvm::SmallSetVector<int64_t, 16> constants[2];
  for (const Function *function : {&output, &input.code}) {
    for (int64_t integer : function->constants)
      if (integer < -8 || integer > 8)
        constants[0].insert(integer);
    for (double real : function->reals)
      constants[1].insert(makeReal(real).integer);
  }
  for (auto [position, parameter] : llvm::enumerate(arguments.parameters))
    for (int64_t bits :
         constants[parameter.scalar.isFloat()].getArrayRef().take_front(
             maxConstants))
      for (unsigned first = 0; first < 3 && spareFuel > 0; ++first) {
        ArgumentSet set = *model;
        set.isOrdinary = false;
        set.choices[position] = {makeInt(bits), set.choices[position].sizes,
                                 Fill::Near, first};
        attempt(set);
      }
}

void searchArguments(Execution &input, const Function *output,
                     const Arguments &arguments, Effort effort,
                     function_ref<Progress(const ArgumentSet &)> visit) {
  Search search(input, arguments, effort, visit);
  search.tryOrdinarySets();
  search.trySizesOfInput();
  if (output)
    search.trySizesOfOutput(*output);
  search.tryUnusualValues();
  if (output)
    search.tryConstants(*output);
}

} // namespace loopfuzz::interpreter
