// Turns functions into instructions, once, so that each argument set runs fast.
// An op's handler reads the op here and emits a closure that runs it.

#ifndef LOOPFUZZ_INTERPRETER_DECODER_H
#define LOOPFUZZ_INTERPRETER_DECODER_H

#include "interpreter/Layout.h"
#include "interpreter/OpTable.h"
#include "interpreter/Refinement.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace loopfuzz::interpreter {

/// The decoded functions of one module.
class Program {
public:
  explicit Program(const Assumptions &assumptions) : assumptions(assumptions) {}

  /// Decodes the function and all that it calls. Check `rejection` afterwards.
  const Function &decode(mlir::Operation *function);
  /// Leaves the decoding for later, since functions may call each other.
  Function *declare(mlir::Operation *function);

  const Assumptions &assumptions;
  Arena arena;
  mlir::SymbolTableCollection symbols;
  /// The first thing that the interpreter does not know.
  std::optional<Unknown> rejection;
  /// The first attribute that no op of this version defines. It excuses no
  /// difference, but what its author meant by it is not known.
  std::optional<Unknown> strayAttribute;
  unsigned numOps = 0;
  /// Every block that was decoded.
  SmallVector<mlir::Block *, 16> blocks;
  /// Whether runs notice a large `index` outside affine maps too, which takes
  /// an instruction for each op.
  bool watchesIndices = false;

private:
  llvm::SmallDenseMap<mlir::Operation *, Function *> functions;
  SmallVector<Function *, 4> pending;
};

class Decoder {
public:
  Decoder(Program &program, Function &function);
  void decodeBody();

  Slot slot(mlir::Value value);
  Slots slots(mlir::ValueRange values);
  /// The result of the op that is being decoded.
  Slot result() { return slot(op->getResult(0)); }
  ShapedSlot shaped(mlir::Value value);
  Slot temporary(Val initial = {});
  Slots temporaries(size_t count);
  /// Makes a value a constant, which takes no instruction.
  void define(mlir::Value value, Val constant) {
    Slot place = slot(value);
    frame[place] = constant;
  }
  /// Static values, whose dynamic entries come from `dynamic`.
  Slots mixed(ArrayRef<int64_t> statics, mlir::ValueRange dynamic);
  Map map(ArrayRef<mlir::AffineExpr> expressions, unsigned numDims,
          mlir::ValueRange operands);
  Map map(mlir::AffineMap affineMap, mlir::ValueRange operands) {
    return map(affineMap.getResults(), affineMap.getNumDims(), operands);
  }
  /// Plain indices, in the form that affine accesses have.
  Map indices(mlir::ValueRange values);
  const Layout *layout(mlir::Type type);
  /// `reduced` is the type of the slice itself.
  Slice slice(mlir::OffsetSizeAndStrideOpInterface sliceOp, mlir::Type reduced);
  /// How many dimensions each group of a reassociation has.
  ArrayRef<int64_t> groupSizes(mlir::ArrayAttr reassociation);
  template <typename T>
  ArrayRef<T> keep(ArrayRef<T> values) {
    return values.copy(program.arena);
  }

  /// `body` takes a `Machine &`. It is never destroyed.
  template <typename Body>
  void emit(Body body) {
    static_assert(std::is_trivially_destructible_v<Body>);
    struct Closure : Instruction {
      Body body;
    };
    auto run = [](const Instruction &self, Machine &m) {
      static_cast<const Closure &>(self).body(m);
    };
    place(new (program.arena.Allocate<Closure>())
              Closure{{run, nullptr, op}, body});
  }
  Instruction *makeLabel();
  void place(Instruction *instruction);
  void jump(const Instruction *target);
  /// All at once, so that values can trade places.
  void move(Slots from, Slots to);

  void decodeOp(mlir::Operation *nested);
  void checkAttributes(mlir::Operation *holder);
  /// The region's code follows here; its terminators fill `results`.
  void inlineRegion(mlir::Region &region, Slots results);
  /// The same, as code for `Machine::run`.
  const Instruction *outlineRegion(mlir::Region &region, Slots results);
  /// Leaves the innermost region.
  void yield(mlir::ValueRange values);
  const Instruction *getLabel(mlir::Block *block);

  /// Makes the case unchecked, because of the op that is being decoded.
  void reject(const Twine &why = "");

  Program &program;
  Function &function;
  /// Float arithmetic that is decoded now may be reassociated.
  bool reassociates;
  /// The mask of the enclosing `vector.mask`.
  mlir::Value mask;
  unsigned numStackAllocations = 0;
  SmallVector<int64_t, 64> constants;
  SmallVector<double, 8> reals;
  SmallVector<int64_t, 16> scales;

private:
  struct Exit {
    Slots results;
    /// Null if the region has one block, so that the code just goes on.
    Instruction *label = nullptr;
  };

  void decodeBlock(mlir::Block &block);
  void decodeBlocks(mlir::Region &region);
  void watchIndices();

  mlir::Operation *op;
  llvm::SmallDenseMap<mlir::Value, Slot, 256> slotOf;
  llvm::SmallDenseMap<mlir::Block *, Instruction *> labels;
  SmallVector<Val, 192> frame;
  /// Where the next instruction is linked in.
  const Instruction **link = nullptr;
  const Instruction *unreachable = nullptr;
  Exit exit;
  unsigned nesting = 0;
};

bool isSupported(mlir::Type type);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_DECODER_H
