// The state of one run: frames, memory, fuel and the search for races.

#ifndef LOOPFUZZ_INTERPRETER_MACHINE_H
#define LOOPFUZZ_INTERPRETER_MACHINE_H

#include "interpreter/Rules.h"
#include "interpreter/Values.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/BitVector.h"

#include <bitset>

namespace loopfuzz::interpreter {

class Machine;
struct Layout;
struct Thread;

/// The place of an SSA value in its function's frame.
using Slot = uint32_t;
using Slots = ArrayRef<Slot>;

/// A vector or tensor operand, with the shape that its type gives it.
struct ShapedSlot {
  Slot slot;
  ArrayRef<int64_t> shape;
};

/// A step of decoded code. Jumps set `Machine::next`, so that a GPU thread can
/// be suspended inside loops.
struct Instruction {
  void (*run)(const Instruction &, Machine &);
  const Instruction *next;
  mlir::Operation *op;
};

/// A buffer that a GPU block or thread is given.
struct Attribution {
  Slot slot;
  const Layout *layout;
};

struct Function {
  mlir::Operation *op = nullptr;
  const Instruction *entry = nullptr;
  Slots arguments, results;
  /// A frame that holds the function's constants.
  ArrayRef<Val> frame;
  /// The integers that its code mentions.
  ArrayRef<int64_t> constants;
  /// The floats that it mentions.
  ArrayRef<double> reals;
  /// The steps of its loops and the sizes of its vectors and buffers.
  ArrayRef<int64_t> scales;
  bool hasBarrier = false;
  ArrayRef<Attribution> workgroupMemory, privateMemory;
};

/// What the outside world sees of an external call. Memrefs are snapshots.
struct Call {
  mlir::Operation *op;
  StringRef name;
  ArrayRef<Val> operands;
};

/// A DMA transfer that has not been waited for.
struct Transfer {
  const Val *tag;
  ArrayRef<uint32_t *> counters;
};

enum class Status {
  Fine,
  /// An assertion failed, which is a defined end.
  Aborted,
  Undefined,
  /// The run broke a rule, and cannot go on.
  RuledOut,
  /// The interpreter is out of fuel, memory or stack, or lacks the means.
  GaveUp
};

/// A dimension of a view or tensor that was too small for an access.
struct Shortfall {
  const Buffer *buffer;
  Ints sizes;
  unsigned dim;
  int64_t index;
};

struct Settings {
  int64_t fuel = 0;
  /// A `while` loop or CFG that goes round more often than this is endless.
  int64_t maxRounds = INT64_MAX;
  /// Picks an order of parallel iterations; 0 is the sequential one.
  unsigned order = 0;
  /// The run is of a pass's output.
  bool isOutput = false;
  /// Every float op adds its rounding to its result's error.
  bool boundsRounding = false;
  /// The rules that the input broke, which the output may break too.
  RuleSet waived;
  /// Every inexact function adds the error of an approximation to its result.
  bool boundsInexactCalls = false;
};

/// All that a run changes, so that one assignment starts the next run afresh.
struct RunState {
  Settings settings;
  Status status = Status::Fine;
  StringRef symptom;
  /// The op at which the run stopped.
  mlir::Operation *stoppedAt = nullptr;
  RuleSet broken;
  /// An `index` value was beyond 2^32. See `Program::watchesIndices`.
  bool hasLargeIndex = false;
  /// A hashed set of the exact results of plain arithmetic on `index` values
  /// that wrapped around.
  std::bitset<256> wrappedIndices;
  /// Float arithmetic ran that a pass may reorder or approximate.
  bool hasLooseFloats = false;
  /// A hash of the calls of inexact functions, in which their order has no
  /// part.
  uint64_t inexactCalls = 0;
  /// Fuel that was given up, since it could not have been enough.
  int64_t forfeitedFuel = 0;
  /// Another order of parallel iterations could give another result.
  bool orderMatters = false;

  Val *frame = nullptr;
  const Instruction *current = nullptr, *next = nullptr;
  unsigned depth = 0;
  Buffer *stackTop = nullptr;
  /// The GPU thread that is running, if any.
  Thread *thread = nullptr;
  mlir::Operation *lastInvalidOp = nullptr;
  uint32_t clock = 0;
  size_t bytesUsed = 0;
};

class Machine : public RunState {
public:
  /// Invalidates every value of the run before.
  void reset(Settings newSettings);

  Val &operator[](Slot slot) { return frame[slot]; }
  bool isFine() const { return status == Status::Fine; }
  bool hasDefinedEnd() const { return status <= Status::Aborted; }

  /// Runs in the current frame until the code ends.
  void run(const Instruction *entry);
  /// Runs a function in a frame of its own.
  void call(const Function &function, ArrayRef<Val> arguments,
            llvm::SmallVectorImpl<Val> &results);

  // Ways to stop. Only the first stop counts.
  void fail(StringRef newSymptom, const Twine &what);
  void abort();
  void giveUp(const Twine &why) { stop(Status::GaveUp, why); }
  /// `deed` may say more than the rule does.
  void ruleOut(Rule rule, StringRef deed = "");
  /// Rules an input out. An output goes on, with the result wrapped around.
  void overflow();
  bool spend(int64_t fuel);
  /// Counts rounds of a loop that may never end.
  void countRounds(Slot counter, int64_t rounds);
  /// An input that cannot finish so many steps gets only a few more.
  void expectSteps(int64_t steps);

  /// Records that the run breaks a rule, and goes on.
  void breakRule(Rule rule, bool isBroken = true) {
    if (isBroken && !broken.has(rule))
      recordBreach(rule);
  }
  /// The result of a speculatable op that breaks a rule.
  Val invalid(Rule rule);
  /// Whether an op that breaks a rule, but can still be computed, has to give
  /// poison. An input goes on with the value, to see what the rule excuses.
  bool poisons(Rule rule, bool isBroken);
  /// As "'memref.dma_wait' at line 3 does not pair ...", for a broken rule.
  std::string describeBreach(Rule rule) const;
  void noteIndex(int64_t index) {
    constexpr int64_t large = int64_t(1) << 32;
    hasLargeIndex |= index > large || index < -large;
  }
  /// Remembers the first dimension that `index` is past the end of.
  void noteShortfall(const Buffer *buffer, ArrayRef<int64_t> sizes,
                     ArrayRef<int64_t> index);

  /// Stops unless the value is defined. `use` is, say, "branches on".
  bool require(Val value, const char *use) {
    if (!value.isDefined())
      failOnUse(value.state, use);
    return value.isDefined();
  }
  bool require(Slots slots, Ints &values, const char *use) {
    return require(makeUndefined(read(slots, values)), use);
  }
  bool requireDivisor(Val divisor) {
    if (require(divisor, "divides by") && divisor.integer == 0)
      fail("division-by-zero", "divides by zero");
    return isFine();
  }
  /// Reads integers, and returns the worst of their states.
  State read(Slots slots, Ints &values);

  template <typename T>
  llvm::MutableArrayRef<T> allocate(size_t count) {
    T *data = static_cast<T *>(allocateBytes(count * sizeof(T)));
    std::uninitialized_value_construct_n(data, count);
    return {data, count};
  }
  template <typename T>
  T *keep(const T &value) {
    return new (allocateBytes(sizeof(T))) T(value);
  }
  template <typename T>
  llvm::MutableArrayRef<T> keepAll(ArrayRef<T> values) {
    T *data = static_cast<T *>(allocateBytes(values.size() * sizeof(T)));
    llvm::uninitialized_copy(values, data);
    return {data, values.size()};
  }

  // Whatever returns a pointer returns null once it has stopped the run.
  Aggregate *makeAggregate(ArrayRef<int64_t> shape, Val fill = {});
  Aggregate *clone(const Aggregate &aggregate);
  /// Spreads a value that is poison as a whole over its elements.
  const Aggregate *open(ShapedSlot operand);

  Buffer *makeBuffer(int64_t size, Storage storage);
  void free(const View &view);
  /// Frees the stack allocations that were made since `top` was on top.
  void popStack(Buffer *top);
  /// A view through which a tensor can be accessed like a memref.
  const View *makeView(const Aggregate &tensor);
  /// The view of a memref that is about to be accessed.
  const View *getView(Slot slot) {
    return require(frame[slot], "accesses memory through") ? frame[slot].view
                                                           : nullptr;
  }
  /// Checks the index against the view's sizes.
  std::optional<int64_t> locate(const View &view, ArrayRef<int64_t> index);
  Val load(const View &view, int64_t address, Access access = Access::Read);
  void store(const View &view, int64_t address, Val value,
             Access access = Access::Write);
  /// Loads every element.
  const Aggregate *loadAll(const View &view);
  void storeAll(const View &view, ArrayRef<Val> elements);
  Shadow &getShadow(Buffer &buffer, int64_t cell);

  /// Conflicting accesses in different iterations of a level race. Levels nest.
  void enterParallel();
  void nextIteration() { levels.back().iterationStart = ++clock; }
  void leaveParallel() { levels.pop_back(); }
  /// Which of `count` parallel iterations runs in the given turn.
  int64_t schedule(int64_t turn, int64_t count) const;

  /// Why the run stopped.
  std::string detail;
  std::optional<Shortfall> shortfall;
  /// Which of `Program::blocks` the run has entered.
  llvm::BitVector entered;
  SmallVector<Call, 4> calls;
  SmallVector<Transfer, 2> transfers;
  llvm::SmallDenseMap<mlir::Operation *, const View *> globals;

private:
  struct Level {
    uint32_t start, iterationStart;
    mlir::Operation *op;
  };

  void stop(Status newStatus, const Twine &why);
  void recordBreach(Rule rule);
  void *allocateBytes(size_t size);
  bool spendOnCells(int64_t count);
  void failOnUse(State state, const char *use);
  Val *touch(const View &view, int64_t address, Access access);
  void checkRaces(Buffer &buffer, int64_t cell, Access access);
  const Level *findParallelLevel(uint32_t time) const;

  Arena arena;
  SmallVector<std::pair<Rule, mlir::Operation *>, 2> breaches;
  SmallVector<Level, 8> levels;
  llvm::SmallDenseMap<const Function *, Val *> spareFrames;
};

/// The address of an index, which is not checked.
int64_t getAddress(const View &view, ArrayRef<int64_t> index);

/// The first cell of an element, or null if it lies outside the buffer.
Val *findCell(const View &view, int64_t address);

/// Reads the element that starts at a cell, with no check.
Val readElement(const View &view, const Val *cell);

/// As "'memref.load' at line 3".
std::string describe(mlir::Operation *op);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_MACHINE_H
