// Arithmetic on scalars, and on vectors and tensors element by element.

#ifndef LOOPFUZZ_INTERPRETER_SCALARS_H
#define LOOPFUZZ_INTERPRETER_SCALARS_H

#include "interpreter/Decoder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace loopfuzz::interpreter {

struct ScalarOp;

/// Takes the op's operands, and gives one of its results.
using Kernel = Val (*)(Machine &, const ScalarOp &, const Val *);

/// How errors get into, and through, a float op.
enum class FloatShape : uint8_t {
  Other,
  Sum,
  Quotient,
  Remainder,
  Predicate,
  /// The `afn` flag allows a result that is only close.
  Approximable,
  /// It turns or has poles, so an error in an operand leaves the result open.
  Erratic
};

struct ScalarOp {
  Kernel kernel = nullptr;
  /// The types of the first operand and of the result.
  ScalarType in, out;
  uint8_t numOperands = 2;
  /// The kernel also takes operands that are not defined.
  bool takesPoison = false;
  bool isOnIndices = false;
  FloatShape shape = FloatShape::Other;
  bool noSignedWrap = false, noUnsignedWrap = false, exact = false;
  /// A negative operand gives poison.
  bool isNeverNegative = false;
  /// Whether a reduction may reorder it, and whether this one does.
  bool isReassociable = false, reassociates = false;
  /// A function such as `exp`, which MLIR does not require to be rounded
  /// correctly.
  bool isInexact = false;
  /// The last operand is an integer, though the first is a float.
  bool endsWithInteger = false;
  mlir::arith::FastMathFlags fastMath = mlir::arith::FastMathFlags::none;
  /// A comparison's predicate, or which of two results is wanted.
  unsigned variant = 0;

  Val apply(Machine &m, const Val *operands) const;
};

/// Applies a float op whose result need not be IEEE's, because of its flags or
/// of the errors of its operands.
Val applyLoosely(Machine &m, const ScalarOp &op, const Val *operands);

/// The op's kernel from the `OpTable`, with the op's types and flags.
ScalarOp describeScalarOp(Decoder &d, mlir::Operation *op);
void emitScalarOp(Decoder &d, mlir::Operation *op, ScalarOp scalar);

/// For an elementwise op whose kernel needs the op's predicate.
template <typename Op, auto GetPredicate>
void decodeWithPredicate(Decoder &d, mlir::Operation *op) {
  ScalarOp scalar = describeScalarOp(d, op);
  scalar.variant = unsigned((mlir::cast<Op>(op).*GetPredicate)());
  emitScalarOp(d, op, scalar);
}

/// A scalar, or dense elements of scalars.
std::optional<Val> decodeConstant(mlir::Attribute attribute, Arena &arena);
/// For an op whose result is its attribute `value`.
void decodeConstantOp(Decoder &d, mlir::Operation *op);

/// Combines two values of a reduction, whose order is open.
struct Combiner {
  ScalarOp scalar;
  /// Set if a region combines them.
  const Instruction *code = nullptr;
  Slots arguments, results;

  /// Takes the name that any of MLIR's enums of reductions gives the kind.
  static Combiner get(Decoder &d, StringRef kind, mlir::Type type);
  static Combiner get(Decoder &d, mlir::Region &region);
  Val combine(Machine &m, Val sum, Val next) const;
};

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_SCALARS_H
