// Argument sets. A value follows from the number of its set and its position
// alone, or from the program's constants, so it outlives most reductions.

#ifndef LOOPFUZZ_HARNESS_INTERPRETER_ARGUMENTS_H
#define LOOPFUZZ_HARNESS_INTERPRETER_ARGUMENTS_H

#include "harness/interpreter/Layout.h"

namespace loopfuzz::interpreter {

class Arguments {
public:
  Arguments(mlir::TypeRange types, ArrayRef<int64_t> programConstants,
            Arena &arena);

  /// Whether values of the type can go into, or come out of, a function.
  static bool canPass(mlir::Type type);

  /// How many sets are worth trying.
  unsigned countSets(bool isQuick) const;

  /// `minExtents` is for `Layout::allocate`, as is `extents`.
  Val make(Machine &m, unsigned set, unsigned position,
           ArrayRef<int64_t> minExtents = {}, Ints *extents = nullptr) const;

  mlir::TypeRange types;

private:
  /// What the types say, read once.
  struct Parameter {
    ScalarType scalar;
    bool isIndex = false, isAggregate = false;
    ArrayRef<int64_t> shape;
    const Layout *layout = nullptr;
    /// Set for a memref of vectors.
    std::optional<ArrayRef<int64_t>> elementShape;
  };

  int64_t pickInteger(unsigned set, unsigned position) const;
  Val pickScalar(unsigned set, unsigned position) const;
  Ints pickSizes(unsigned set, unsigned position) const;
  Val pickElement(unsigned set, unsigned position, int64_t element) const;

  SmallVector<Parameter, 8> parameters;
  SmallVector<int64_t, 32> constants;
};

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_HARNESS_INTERPRETER_ARGUMENTS_H
