// The values that programs compute with. All are small and trivially copied;
// what they point to lives in an arena.

#ifndef LOOPFUZZ_INTERPRETER_VALUES_H
#define LOOPFUZZ_INTERPRETER_VALUES_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Allocator.h"

namespace loopfuzz::interpreter {

using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

using Arena = llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 32768>;
using Ints = SmallVector<int64_t, 6>;

/// A value that is computed from several takes the last of their states.
enum class State : uint8_t {
  Defined,
  /// A real value that MLIR leaves open, such as an address. Unlike poison, it
  /// may be branched on.
  Unspecified,
  /// Poison that comes from memory that was never written.
  Uninitialised,
  Poison
};

struct Aggregate;
struct Buffer;
struct Function;
struct Map;
struct View;

// The SSA value's type says which member holds; `state` is no tag.
// NOLINTNEXTLINE(bugprone-tagged-union-member-count)
struct Val {
  union {
    /// Sign-extended from the type's width, so `true` is -1.
    int64_t integer = 0;
    /// Rounded to the type's precision.
    double real;
    const Aggregate *aggregate;
    const View *view;
    const Function *function;
    Buffer *buffer;
  };
  State state = State::Defined;
  /// How far fast-math flags and reordering may take a float from `real`.
  float error = 0;

  bool isDefined() const { return state == State::Defined; }
};

/// The error of a zero that may have either sign.
inline constexpr float eitherSign = std::numeric_limits<float>::denorm_min();

inline Val makeInt(int64_t integer) { return {{integer}}; }
inline Val makeBool(bool truth) { return makeInt(-int64_t(truth)); }
inline Val makeUndefined(State state) { return {{0}, state}; }
inline Val makeReal(double real) { return {{.real = real}}; }
inline Val makeVal(const View *view) { return {{.view = view}}; }
inline Val makeVal(const Aggregate *all) { return {{.aggregate = all}}; }

struct ScalarType {
  /// Zero if the interpreter has no such scalar.
  uint8_t width = 0;
  /// The bits of a float's significand; zero for an integer.
  uint8_t precision = 0;

  /// Of a shaped type, the type of its scalars.
  static ScalarType get(mlir::Type type);
  bool isFloat() const { return precision != 0; }
  int64_t wrap(uint64_t bits) const { return llvm::SignExtend64(bits, width); }
  uint64_t toUnsigned(int64_t value) const {
    return value & (~uint64_t(0) >> (64 - width));
  }
  int64_t getMin() const { return wrap(uint64_t(1) << (width - 1)); }
  double round(double value) const;
  Val fromInt(int64_t value) const {
    return isFloat() ? makeReal(round(value)) : makeInt(wrap(value));
  }
  const llvm::fltSemantics &getSemantics() const;
  llvm::APFloat toFloat(double value) const;
  Val fromBits(uint64_t bits) const;
  /// The bits of a NaN, or of a float with an error, are unspecified. A pass's
  /// output has to be right for all that they may be, so it takes one choice.
  Val toBits(Val value, bool isOutput) const;
  std::string print(Val value) const;
};

/// A vector or a tensor, in row-major order. It never changes once it is built.
struct Aggregate {
  ArrayRef<int64_t> shape;
  llvm::MutableArrayRef<Val> elements;
};

enum class Access : uint8_t { Read, Write, Atomic };

/// What the search for races remembers of a cell.
struct Shadow {
  /// Indexed by `Access`.
  uint32_t time[3];
  mlir::Operation *op[3];
  /// The unfinished DMA transfers that read the cell, and those that write it.
  uint32_t transfers[2];
};

enum class Storage : uint8_t { Heap, Stack, Global, Constant, Tensor };

struct Buffer {
  llvm::MutableArrayRef<Val> cells;
  Storage storage;
  bool freed = false;
  Shadow *shadows = nullptr;
  /// The stack allocation that was made before this one.
  Buffer *below = nullptr;
};

/// A memref. Addresses count its elements, from the cell `base`.
struct View {
  Buffer *buffer = nullptr;
  int64_t base = 0;
  int64_t offset = 0;
  ArrayRef<int64_t> sizes;
  /// With `layout`, these apply to the layout's results.
  ArrayRef<int64_t> strides;
  /// Set if the layout is not strided.
  const Map *layout = nullptr;
  ArrayRef<int64_t> symbols;
  /// Set if each element is spread over cells that hold bytes.
  ScalarType packed;
  /// MLIR does not say which stride a dimension of size 1 has in this view.
  bool hasLooseStrides = false;
};

/// The product of sizes that are not negative. It saturates.
int64_t countElements(ArrayRef<int64_t> sizes);

Ints getRowMajorStrides(ArrayRef<int64_t> sizes);

/// Wraps: callers check indices against sizes, and addresses against buffers.
inline int64_t dot(ArrayRef<int64_t> index, ArrayRef<int64_t> strides) {
  uint64_t sum = 0;
  for (size_t i = 0; i < index.size(); ++i)
    sum += uint64_t(index[i]) * strides[i];
  return sum;
}

inline bool isInside(ArrayRef<int64_t> index, ArrayRef<int64_t> sizes) {
  for (size_t i = 0; i < index.size(); ++i)
    if (index[i] < 0 || index[i] >= sizes[i])
      return false;
  return true;
}

/// Visits indices in row-major order, with their positions in that order.
void forEachIndex(ArrayRef<int64_t> sizes,
                  llvm::function_ref<void(ArrayRef<int64_t>, int64_t)> visit);

Ints delinearize(int64_t position, ArrayRef<int64_t> sizes);

/// As "[1, 2]".
std::string printInts(ArrayRef<int64_t> values);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_VALUES_H
