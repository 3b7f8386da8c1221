// Argument sets, and the values that they stand for. An ordinary set follows
// from its number and from the program's constants, so it outlives most
// reductions. Search.h derives the other sets from those.

#ifndef LOOPFUZZ_INTERPRETER_ARGUMENTS_H
#define LOOPFUZZ_INTERPRETER_ARGUMENTS_H

#include "interpreter/Layout.h"

namespace loopfuzz::interpreter {

/// Which numbers an argument holds. See UnusualValues.h.
enum class Fill : uint8_t { Ordinary, Wide, Special, Near };

struct ArgumentSet {
  struct Choice {
    /// An ordinary scalar, or what the elements are near to.
    Val scalar;
    Ints sizes;
    Fill fill = Fill::Ordinary;
    /// Otherwise, element `i` is the number `first + i * step` of its kind.
    unsigned first = 0, step = 1;
  };

  /// Decides ordinary elements, strides, and the sizes of a kernel's launch.
  unsigned number = 0;
  bool isOrdinary = true;
  SmallVector<Choice, 6> choices;
};

class Arguments {
public:
  /// What a parameter's type says, read once.
  struct Parameter {
    ScalarType scalar;
    bool isIndex = false, isAggregate = false;
    ArrayRef<int64_t> shape;
    const Layout *layout = nullptr;
    /// Set for a memref of vectors.
    std::optional<ArrayRef<int64_t>> elementShape;
    SmallVector<Val, 24> specialValues;
  };

  Arguments(const Function &function, Arena &arena);

  /// Whether values of the type can go into, or come out of, a function.
  static bool canPass(mlir::Type type);

  unsigned countOrdinarySets(bool isQuick) const;
  ArgumentSet getOrdinarySet(unsigned number) const;

  /// `minExtents` is for `Layout::allocate`, as is `extents`.
  Val make(Machine &m, const ArgumentSet &set, unsigned position,
           ArrayRef<int64_t> minExtents = {}, Ints *extents = nullptr) const;
  /// The sizes of grid and block, if the function is a kernel.
  Ints getLaunchSizes(const ArgumentSet &set) const;

  mlir::TypeRange types;
  SmallVector<Parameter, 6> parameters;
  /// The integers that the function and its types mention, in order.
  SmallVector<int64_t, 32> constants;
  bool isKernel;

private:
  int64_t pickInteger(unsigned set, unsigned position) const;
  Val pickScalar(unsigned set, unsigned position) const;
  Ints pickSizes(unsigned set, unsigned position) const;
  Val pickOrdinaryElement(unsigned set, unsigned position,
                          int64_t element) const;
  Val pickElement(const ArgumentSet &set, unsigned position,
                  int64_t element) const;

  Ints knownSizes;
};

/// A number that looks random, and is the same on every machine.
uint32_t scramble(uint64_t first, uint64_t second);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_ARGUMENTS_H
