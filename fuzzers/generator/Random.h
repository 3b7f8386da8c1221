#ifndef LOOPFUZZ_FUZZERS_GENERATOR_RANDOM_H
#define LOOPFUZZ_FUZZERS_GENERATOR_RANDOM_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

namespace loopfuzz {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers
/// with every standard library.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}

  uint64_t next() {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  size_t below(size_t count) { return next() % count; }
  /// Includes both ends; `lo` if there is nothing between them.
  int64_t between(int64_t lo, int64_t hi) {
    return hi <= lo ? lo : lo + static_cast<int64_t>(below(hi - lo + 1));
  }
  bool percent(unsigned chance) { return below(100) < chance; }

  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <typename Container>
  auto pick(const Container &choices) {
    return choices[below(std::size(choices))];
  }
  /// Prefers the front.
  template <typename Container>
  auto pickNear(const Container &choices) {
    for (auto choice : choices)
      if (percent(40))
        return choice;
    return pick(choices);
  }
  /// A position, in proportion to its weight. One weight must be positive.
  size_t weighted(mlir::ArrayRef<unsigned> weights) {
    size_t total = 0, position = 0;
    for (unsigned weight : weights)
      total += weight;
    for (size_t rest = below(total); rest >= weights[position]; ++position)
      rest -= weights[position];
    return position;
  }
  template <typename Container>
  void shuffle(Container &items) {
    for (size_t count = items.size(); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }
  /// The numbers below `count`, shuffled with the given chance.
  mlir::SmallVector<unsigned> order(unsigned count, unsigned chance = 100) {
    mlir::SmallVector<unsigned> numbers;
    for (unsigned number = 0; number < count; ++number)
      numbers.push_back(number);
    if (percent(chance))
      shuffle(numbers);
    return numbers;
  }

private:
  uint64_t state;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_RANDOM_H
