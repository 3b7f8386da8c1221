// What a memref type says about memory, and the views that follow from it.

#ifndef LOOPFUZZ_INTERPRETER_LAYOUT_H
#define LOOPFUZZ_INTERPRETER_LAYOUT_H

#include "interpreter/Map.h"

namespace loopfuzz::interpreter {

struct Layout {
  enum class Kind { Identity, Strided, LinearMap, OtherMap };
  Kind kind = Kind::Identity;
  ArrayRef<int64_t> shape;
  /// For `Strided` and `LinearMap`. Any of these may be dynamic.
  ArrayRef<int64_t> strides;
  int64_t offset = 0;
  /// For `LinearMap` and `OtherMap`.
  Map map;
  unsigned numSymbols = 0, numResults = 0;

  /// Null if the layout is neither strided nor an affine map.
  static const Layout *get(mlir::MemRefType type, Arena &arena);

  /// Makes an uninitialised buffer, at least `minExtents` large in the space
  /// that the layout maps to. `extents` receives its size in that space.
  const View *allocate(Machine &m, ArrayRef<int64_t> sizes,
                       ArrayRef<int64_t> symbols, Storage storage,
                       ArrayRef<int64_t> minExtents = {},
                       Ints *extents = nullptr) const;

  /// Gives a view this type: poison, if the type says something false of it.
  Val adopt(Machine &m, const View &view) const;
};

/// Where the layout of a view maps an index: a normalised memref's index.
Ints getCoordinates(const View &view, ArrayRef<int64_t> index);

/// Whether the elements lie next to each other in row-major order.
bool isContiguous(const View &view);

/// The operands of `memref.subview` and of the ops on slices of tensors.
struct Slice {
  Slots offsets, sizes, strides;
  /// The dimensions that a rank reduction keeps.
  ArrayRef<int64_t> kept;

  /// A view, or poison.
  Val apply(Machine &m, const View &source) const;
};

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_LAYOUT_H
