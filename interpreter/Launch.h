// Kernel launches. Blocks run one after another; the threads of a block take
// turns, each running as far as the next barrier.

#ifndef LOOPFUZZ_INTERPRETER_LAUNCH_H
#define LOOPFUZZ_INTERPRETER_LAUNCH_H

#include "interpreter/Scalars.h"

namespace loopfuzz::interpreter {

/// Where each triple starts, as among the arguments of `gpu.launch`'s region.
enum Triple { BlockId = 0, ThreadId = 3, GridSize = 6, BlockSize = 9 };

/// `gpu.barrier`, or `gpu.all_reduce`.
struct Meeting {
  mlir::Operation *op;
  bool reduces = false;
  Combiner combiner;
  Slot operand = 0, result = 0;
};

struct Launch {
  /// The function whose frame the kernel runs in.
  const Function *function;
  const Instruction *entry;
  /// Empty if the kernel reads them with ops.
  Slots triples;
  ArrayRef<Attribution> workgroupMemory, privateMemory;

  void run(Machine &m, ArrayRef<int64_t> sizes) const;
  void runThreads(Machine &m, mlir::MutableArrayRef<Thread> threads) const;
  void startThread(Machine &m, Thread &thread, int64_t turn) const;
};

struct Thread {
  std::array<int64_t, 12> triples;
  bool isAlone;
  /// A thread can be suspended only at this depth of `Machine::run`.
  unsigned depth;
  Val *frame;
  Buffer *stackTop = nullptr;
  const Instruction *resumeAt = nullptr;
  const Meeting *meeting = nullptr;

  ArrayRef<int64_t> get(Triple triple) const {
    return ArrayRef(triples).slice(triple, 3);
  }
  void setId(Triple id, Triple size, int64_t number) {
    for (unsigned dim = 0; dim < 3; number /= triples[size + dim++])
      triples[id + dim] = number % triples[size + dim];
  }
};

ArrayRef<Attribution> getAttributions(Decoder &d,
                                      ArrayRef<mlir::BlockArgument> values);

/// The sizes of grid and block that a function says it is launched with; 0
/// where it says nothing.
Ints getKnownSizes(mlir::Operation *function);
void requireKnownSizes(Machine &m, ArrayRef<int64_t> known,
                       ArrayRef<int64_t> sizes);

/// Reads what the function that is being decoded says about GPU launches.
void decodeKernelProperties(Decoder &d);

/// Runs a decoded `gpu.func` on a grid and a block of these sizes.
void launchKernel(Machine &m, const Function &kernel, ArrayRef<Val> operands,
                  ArrayRef<int64_t> sizes);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_LAUNCH_H
