// Adds code at any point of any function. It finds the values in scope, their
// ranges and the loops around from the IR itself, and keeps what it adds valid
// and, but for a small share, defined.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_PROGRAMBUILDER_H
#define LOOPFUZZ_FUZZERS_GENERATOR_PROGRAMBUILDER_H

#include "fuzzers/generator/Profile.h"
#include "fuzzers/generator/Ranges.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace loopfuzz {

using Values = mlir::SmallVector<mlir::Value>;
/// Affine expressions in which each dim and symbol is a `ProgramBuilder::term`.
using Exprs = mlir::SmallVector<mlir::AffineExpr>;

struct BoundMap {
  mlir::AffineMap map;
  Values operands;
};

/// One element of a buffer.
struct Access {
  mlir::Value buffer;
  Exprs subscripts;

  explicit operator bool() const { return bool(buffer); }
  mlir::Type getType() const {
    return mlir::cast<mlir::MemRefType>(buffer.getType()).getElementType();
  }
};

/// From the largest of `lower` up to the smallest of `upper`.
struct Span {
  Exprs lower, upper;
  int64_t step = 1;
};
using Spans = mlir::SmallVector<Span, 3>;

enum class LoopKind {
  Affine,
  /// `affine.for` loops whose iterations do not depend on each other.
  Independent,
  AffineParallel,
  Scf,
  ScfParallel,
  Forall
};

/// Takes the induction variables and the carried values; gives the next ones.
using LoopBody = llvm::function_ref<Values(mlir::ValueRange, mlir::ValueRange)>;

/// Filling and comparing a larger buffer would take the interpreter too long.
constexpr int64_t maxElements = 256;

inline bool isScalar(mlir::Type type) {
  return type.isSignlessIntOrIndex() || type.isF16() || type.isF32() ||
         type.isF64();
}

class ProgramBuilder : public mlir::ImplicitLocOpBuilder,
                       mlir::OpBuilder::Listener {
public:
  ProgramBuilder(mlir::ModuleOp module, const Profile &profile, Random &random);

  bool has(Feature feature) const { return profile.has(feature); }
  /// True at times, and only in a case that has the feature.
  bool sometimes(Feature feature, unsigned chance) {
    return has(feature) && random.percent(chance);
  }
  bool percent(unsigned chance) { return random.percent(chance); }

  // The insertion point: Scope.cpp.

  /// The ops around it, innermost first, up to and without the function.
  mlir::SmallVector<mlir::Operation *> getEnclosingOps();
  mlir::Operation *getFunction();
  /// The values that may be used here, nearest first.
  Values findValues(llvm::function_ref<bool(mlir::Value)> wanted);
  /// New code does not use `values` while the result lives.
  [[nodiscard]] llvm::SaveAndRestore<Values> hide(mlir::ValueRange values,
                                                  unsigned chance = 100);
  /// Null if there is none.
  mlir::Value pickValue(llvm::function_ref<bool(mlir::Value)> wanted);
  bool isInScope(mlir::Value value);
  /// The induction variables with a known range, outermost first.
  Values getLoopIndices();
  /// About how often the code here runs.
  int64_t countIterations();
  bool isInParallel();
  bool isValidDim(mlir::Value value);
  bool isValidSymbol(mlir::Value value);
  /// Whether the next op has to be the loop that the function starts with.
  bool mustLead();
  /// Null if the function has callers, or many arguments already.
  mlir::Value addArgument(mlir::Type type);
  /// False if the function cannot return `value`.
  bool addResult(mlir::Value value);
  /// A symbol name that the module does not have.
  std::string makeSymbol(llvm::StringRef stem);

  // Scalars: Scalars.cpp.

  mlir::Type pickElementType();
  /// `value`, cut to the width of `type`.
  mlir::TypedAttr getNumberAttr(mlir::Type type, int64_t value);
  mlir::Value constant(mlir::Type type, int64_t value);
  mlir::Value index(int64_t value) { return constant(getIndexType(), value); }
  int64_t pickNumber();
  /// For a switch: at times a number that only its upper bits tell from a small
  /// one.
  int64_t pickCase();
  /// Some value of this type: one in scope, a converted one or a constant.
  mlir::Value scalar(mlir::Type type);
  /// A value that depends on memory and on the loops around.
  mlir::Value compute(mlir::Type type);
  mlir::Value convert(mlir::Value value, mlir::Type type);
  /// Depends on both, and mostly on their order. Has the type of `first`.
  mlir::Value combine(mlir::Value first, mlir::Value second);
  mlir::Value condition();
  mlir::Value binary(llvm::StringRef name, mlir::Value lhs, mlir::Value rhs);
  mlir::arith::AtomicRMWKind pickReduction(mlir::Type type);
  mlir::Value reduce(mlir::arith::AtomicRMWKind kind, mlir::Value lhs,
                     mlir::Value rhs);
  /// Poison at times, in a case that has it.
  mlir::Value orPoison(mlir::Value value);
  /// Up to `most` values for a region to carry or yield, if the case has such.
  Values pickCarried(unsigned most);
  /// What a region yields in place of `previous`.
  Values advance(mlir::ValueRange previous);
  /// Makes the unused scalars that it added to this block show in memory or in
  /// the results.
  void observeUnused();

  // Index expressions: Indices.cpp.

  mlir::AffineExpr term(mlir::Value value);
  mlir::AffineExpr number(int64_t value) {
    return getAffineConstantExpr(value);
  }
  Interval rangeOf(mlir::AffineExpr expr) {
    return ranges.of(expr, terms, terms);
  }
  BoundMap bind(mlir::ArrayRef<mlir::AffineExpr> exprs);
  Exprs unbind(mlir::AffineMap map, mlir::ValueRange operands);
  /// Whether affine loops, conditions and accesses may use these here.
  bool isAffine(mlir::ArrayRef<mlir::AffineExpr> exprs);
  /// Computes the expression, in one of several equivalent ways.
  mlir::Value materialize(mlir::AffineExpr expr);
  Values materialize(mlir::ArrayRef<mlir::AffineExpr> exprs);
  mlir::Value apply(mlir::AffineExpr expr);
  mlir::Value extreme(mlir::ArrayRef<mlir::AffineExpr> exprs, bool isMin);
  /// A symbol within `range` that is not a constant, if there can be one.
  mlir::Value dynamicIndex(Interval range);
  /// `value`, as an op that a pass may or may not see through.
  mlir::Value disguise(int64_t value);
  /// `value` as an attribute, or with the given chance as an operand.
  mlir::OpFoldResult indexOrAttr(int64_t value, unsigned chance);
  mlir::AffineExpr pickTerm(bool affine);
  mlir::AffineExpr pickDivisor();
  mlir::AffineExpr makeExpr(unsigned depth, bool affine);
  /// Shifts `expr` into [0, extent); null if it does not fit.
  mlir::AffineExpr fit(mlir::AffineExpr expr, int64_t extent);
  /// In [0, extent), and mostly a simple function of `loopIndex`, if given.
  mlir::AffineExpr makeSubscript(int64_t extent, mlir::Value loopIndex = {});
  std::pair<mlir::IntegerSet, Values> makeAffineCondition();

  // Memory: Buffers.cpp and Accesses.cpp.

  /// A live ranked buffer of scalars: one in scope, or a new one.
  mlir::Value pickBuffer(bool forWriting = false);
  bool isUsableBuffer(mlir::Value value, bool forWriting);
  /// Room for the loops around, or for a typical loop.
  mlir::SmallVector<int64_t> pickShape();
  /// A buffer whose contents are set and compared: an argument or a global.
  mlir::Value addBuffer(mlir::MemRefType type);
  mlir::Value addGlobal(mlir::MemRefType type, bool isPublic, bool isConstant);
  mlir::TypedAttr makeContents(mlir::ShapedType type);
  /// Its contents are not set.
  mlir::Value allocate(mlir::MemRefType type, bool onStack);
  void initialize(mlir::Value buffer);
  /// In bounds and free of races; null if `buffer` has no such element.
  Access findAccess(mlir::Value buffer, bool forWriting);
  Access pickAccess(bool forWriting);
  /// The same access in another nest, where `to` takes the place of `from`;
  /// null if it would be out of bounds or out of scope.
  Access translate(const Access &access, mlir::ValueRange from,
                   mlir::ValueRange to);
  mlir::Value load(const Access &access);
  void store(mlir::Value value, const Access &access);
  /// Stores a computed value, often one that depends on the old one.
  void update(const Access &target);

  // Loops: Loops.cpp.

  /// How often the innermost code may run: interpreting it is most of a case's
  /// cost.
  int64_t getIterationBudget() const { return has(Feature::Large) ? 256 : 48; }
  /// Spans that together stay within the budget of iterations.
  Spans makeSpans(unsigned depth, bool affine);
  Span upTo(int64_t end) { return {{number(0)}, {number(end)}}; }
  /// A perfect nest, or one op with several dimensions. Only sequential loops
  /// carry values. Returns the outermost op.
  mlir::Operation *buildNest(LoopKind kind, mlir::ArrayRef<Span> spans,
                             mlir::ValueRange inits, LoopBody body);
  mlir::Operation *buildNest(LoopKind kind, mlir::ArrayRef<Span> spans,
                             llvm::function_ref<void(mlir::ValueRange)> body);
  /// A parallel loop of the affine or scf dialect that has `count` results.
  mlir::Operation *buildReduction(LoopKind kind, mlir::ArrayRef<Span> spans,
                                  unsigned count,
                                  llvm::function_ref<void()> body);
  /// The dialect that the loops around, or else the features, suggest.
  bool prefersAffine();

  mlir::ModuleOp module;
  Profile profile;
  Random &random;
  Ranges ranges;
  /// The type of most data in the case.
  mlir::Type elementType;
  /// Statements get shorter as this runs out.
  int remainingOps = 0;
  /// How often the function's caller calls it.
  int64_t callerIterations = 1;
  /// The buffer that most accesses go to, if any.
  mlir::Value focus;
  /// A buffer that takes constant subscripts only, if any.
  mlir::Value slot;
  /// Values in scope that new code must not use.
  Values hidden;
  /// Whoever is filling the current block counts on it not being split.
  bool keepsBlock = false;
  /// No bound of a nest is made to depend on the loop around it.
  bool keepsSpans = false;
  /// Accesses are written with memref ops even where they are affine.
  bool hidesAffine = false;

private:
  void notifyOperationInserted(mlir::Operation *op, InsertPoint) override {
    newOps.insert(op);
    --remainingOps;
  }
  bool isParallelLoop(mlir::Operation *op);
  bool canChangeSignature();
  mlir::Region *getAffineScope();
  mlir::Value materializeWithArith(mlir::AffineBinaryOpExpr expr);
  mlir::Value materializeWithIndexOps(mlir::AffineBinaryOpExpr expr);
  Span makeSpan(int64_t count, bool affine);
  Values getSharers(mlir::Value buffer, mlir::Operation *&outermost);
  Access claimElement(mlir::Value buffer, Values sharers);
  bool usesAffineOp(const Access &access);

  llvm::DenseSet<mlir::Operation *> newOps;
  Values terms;
  Exprs termExprs;
  mlir::SmallVector<mlir::Operation *> independentLoops;
  /// The element that is about to be stored to.
  Access pendingWrite;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_PROGRAMBUILDER_H
