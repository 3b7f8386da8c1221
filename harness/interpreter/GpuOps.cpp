// Kernel launches. Blocks run one after another; the threads of a block take
// turns, each running as far as the next barrier.

#include "harness/interpreter/MappedForalls.h"
#include "harness/interpreter/Scalars.h"
#include "harness/versions/Api.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace loopfuzz::interpreter {

namespace {
/// Where each triple starts, as among the arguments of `gpu.launch`'s region.
enum Triple { BlockId = 0, ThreadId = 3, GridSize = 6, BlockSize = 9 };

/// `gpu.barrier`, or `gpu.all_reduce`.
struct Meeting {
  Operation *op;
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
  void runThreads(Machine &m, MutableArrayRef<Thread> threads) const;
  void startThread(Machine &m, Thread &thread, int64_t turn) const;
};
} // namespace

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

static void allocateAll(Machine &m, ArrayRef<Attribution> attributions) {
  for (auto [slot, layout] : attributions)
    m[slot] = makeVal(layout->allocate(m, layout->shape, {}, Storage::Global));
}

static void switchTo(Machine &m, Thread &thread) {
  m.thread = &thread;
  m.frame = thread.frame;
  m.stackTop = thread.stackTop;
}

void Launch::startThread(Machine &m, Thread &thread, int64_t turn) const {
  switchTo(m, thread);
  thread.setId(ThreadId, BlockSize,
               m.schedule(turn, countElements(thread.get(BlockSize))));
  for (size_t i = 0; i < triples.size(); ++i)
    m[triples[i]] = makeInt(thread.triples[i]);
  allocateAll(m, privateMemory);
  thread.resumeAt = entry;
}

/// Runs each thread to its end or its next meeting, until all have ended.
void Launch::runThreads(Machine &m, MutableArrayRef<Thread> threads) const {
  while (m.isFine()) {
    m.enterParallel();
    for (Thread &thread : threads) {
      m.nextIteration();
      switchTo(m, thread);
      thread.meeting = nullptr;
      m.run(thread.resumeAt);
      thread.stackTop = m.stackTop;
    }
    m.leaveParallel();
    const Meeting *meeting = threads[0].meeting;
    for (const Thread &thread : threads) {
      if (thread.meeting == meeting)
        continue;
      const Meeting *missed = meeting ? meeting : thread.meeting;
      if (missed->reduces)
        return m.ruleOut(Rule::NoStatedMeaning,
                         "reduces over some of its threads only");
      return m.fail("divergent-barrier",
                    "has threads that miss " + describe(missed->op));
    }
    if (!meeting || !m.isFine())
      return;
    if (!meeting->reduces)
      continue;
    m.orderMatters = true;
    Val sum = threads[0].frame[meeting->operand];
    for (const Thread &thread : threads.drop_front())
      sum = meeting->combiner.combine(m, sum, thread.frame[meeting->operand]);
    for (Thread &thread : threads)
      thread.frame[meeting->result] = sum;
  }
}

void Launch::run(Machine &m, ArrayRef<int64_t> sizes) const {
  if (m.thread)
    return m.giveUp("is nested in another launch");
  int64_t numBlocks = countElements(sizes.take_front(3));
  int64_t numThreads = countElements(sizes.take_back(3));
  Thread first{{}, numThreads == 1, m.depth + 1, m.frame};
  llvm::copy(sizes, first.triples.begin() + GridSize);
  Buffer *hostTop = m.stackTop;
  m.expectSteps(countElements(sizes));

  // Threads that never meet can share one frame.
  MutableArrayRef<Thread> threads;
  ArrayRef<Val> shared(m.frame, function->frame.size());
  if (function->hasBarrier && !first.isAlone) {
    int64_t cells = countElements({numThreads, int64_t(shared.size() + 16)});
    if (cells > (1 << 22))
      return m.giveUp("has too many threads");
    if (!m.spend(cells / 16))
      return;
    threads = m.allocate<Thread>(numThreads);
    for (Thread &thread : threads)
      thread.frame = m.allocate<Val>(shared.size()).data();
  }

  m.enterParallel();
  for (int64_t block = 0; block < numBlocks && m.isFine(); ++block) {
    m.nextIteration();
    first.setId(BlockId, GridSize, m.schedule(block, numBlocks));
    switchTo(m, first);
    allocateAll(m, workgroupMemory);
    if (!threads.empty()) {
      m.spend(threads.size() * shared.size() / 64);
      for (auto [turn, thread] : llvm::enumerate(threads)) {
        Val *frame = thread.frame;
        llvm::copy(shared, frame);
        thread = first;
        thread.frame = frame;
        startThread(m, thread, turn);
      }
      runThreads(m, threads);
      continue;
    }
    m.enterParallel();
    for (int64_t turn = 0; turn < numThreads && m.isFine(); ++turn) {
      m.nextIteration();
      startThread(m, first, turn);
      m.run(entry);
    }
    m.leaveParallel();
  }
  m.leaveParallel();
  m.thread = nullptr;
  m.frame = first.frame;
  m.stackTop = hostTop;
}

static bool readSizes(Machine &m, Slots slots, Ints &sizes) {
  if (m.require(slots, sizes, "launches with") && *llvm::min_element(sizes) < 1)
    m.fail("empty-launch",
           "has the grid " + printInts(ArrayRef(sizes).take_front(3)) +
               " and the block " + printInts(ArrayRef(sizes).take_back(3)));
  return m.isFine();
}

Ints getKnownSizes(Operation *function) {
  Ints sizes;
  for (StringRef name : {"gpu.known_grid_size", "gpu.known_block_size"}) {
    auto known = function->getAttrOfType<DenseI32ArrayAttr>(name);
    // A kernel's own attribute has no prefix.
    if (isa<gpu::GPUFuncOp>(function))
      if (auto own =
              function->getAttrOfType<DenseI32ArrayAttr>(name.drop_front(4)))
        known = own;
    for (int64_t dim = 0; dim < 3; ++dim)
      sizes.push_back(known && dim < known.size() ? known[dim] : 0);
  }
  return sizes;
}

static void requireKnownSizes(Machine &m, ArrayRef<int64_t> known,
                              ArrayRef<int64_t> sizes) {
  for (size_t i = 0; i < known.size(); ++i)
    if (known[i] && known[i] != sizes[i])
      m.fail("false-bound",
             "runs in a launch that contradicts its known sizes");
}

template <typename Op>
static Slots getSizeSlots(Decoder &d, Op launch) {
  if (launch.hasClusterSize())
    d.reject(" with clusters");
  return d.slots({launch.getGridSizeX(), launch.getGridSizeY(),
                  launch.getGridSizeZ(), launch.getBlockSizeX(),
                  launch.getBlockSizeY(), launch.getBlockSizeZ()});
}

static ArrayRef<Attribution> getAttributions(Decoder &d,
                                             ArrayRef<BlockArgument> values) {
  SmallVector<Attribution> attributions;
  for (BlockArgument value : values) {
    auto type = cast<MemRefType>(value.getType());
    const Layout *layout = d.layout(type);
    if (!type.hasStaticShape() || !layout || layout->numSymbols)
      d.reject(" with dynamic attributions");
    attributions.push_back({d.slot(value), layout});
  }
  return d.keep<Attribution>(attributions);
}

void decodeKernelProperties(Decoder &d) {
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(d.function.op)) {
    d.function.workgroupMemory =
        getAttributions(d, getWorkgroupBuffers(kernel));
    d.function.privateMemory =
        getAttributions(d, kernel.getPrivateAttributions());
  }
  Ints known = getKnownSizes(d.function.op);
  if (llvm::any_of(known, [](int64_t size) { return size != 0; }))
    d.emit([known = d.keep<int64_t>(known)](Machine &m) {
      if (m.thread)
        requireKnownSizes(m, known,
                          ArrayRef(m.thread->triples).drop_front(GridSize));
    });
}

static void decodeLaunch(Decoder &d, Operation *op) {
  auto launchOp = cast<gpu::LaunchOp>(op);
  Region &body = launchOp.getBody();
  Slots sizeSlots = getSizeSlots(d, launchOp);
  if (body.empty())
    return;
  Launch launch{&d.function, d.outlineRegion(body, {}),
                d.slots(body.getArguments().take_front(12)),
                getAttributions(d, getWorkgroupBuffers(launchOp)),
                getAttributions(d, launchOp.getPrivateAttributions())};

  // Processors that share a forall do together what one would do alone.
  std::array<bool, 2> shares{}, isClear{};
  for (Processor processor : {Processor::Block, Processor::Thread}) {
    int level = int(processor);
    op->walk([&](Operation *inner) {
      shares[level] |= isMappedTo(inner, processor);
    });
    isClear[level] = shares[level] &&
                     d.program.assumptions.distributesForalls &&
                     findUnsharedOps(op, processor).empty();
  }
  d.emit([=,
          known = d.keep<int64_t>(getKnownSizes(d.function.op))](Machine &m) {
    Ints sizes;
    if (!readSizes(m, sizeSlots, sizes))
      return;
    requireKnownSizes(m, known, sizes);
    for (size_t i = 0; i < sizes.size(); ++i) {
      if (!shares[i / 3] || sizes[i] == 1)
        continue;
      if (!isClear[i / 3])
        return m.ruleOut(Rule::NoStatedMeaning,
                         "leaves open who runs what around a mapped forall");
      sizes[i] = 1;
    }
    launch.run(m, sizes);
  });
}

void launchKernel(Machine &m, const Function &kernel, ArrayRef<Val> operands,
                  ArrayRef<int64_t> sizes) {
  if (!m.spend(kernel.frame.size() / 8))
    return;
  Val *frame = m.keepAll(kernel.frame).data();
  for (size_t i = 0; i < operands.size(); ++i)
    frame[kernel.arguments[i]] = operands[i];
  Val *host = std::exchange(m.frame, frame);
  Launch{
      &kernel, kernel.entry, {}, kernel.workgroupMemory, kernel.privateMemory}
      .run(m, sizes);
  m.frame = host;
}

static void decodeLaunchFunction(Decoder &d, Operation *op) {
  auto launchOp = cast<gpu::LaunchFuncOp>(op);
  auto kernel = d.program.symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(
      op, launchOp.getKernel());
  if (!kernel || kernel.isExternal())
    return d.reject(" of such a kernel");
  // MLIR's verifier compares these only for a launch directly in a function.
  if (!llvm::equal(launchOp.getKernelOperands().getTypes(),
                   kernel.getArgumentTypes()))
    return d.reject(" with operands that its kernel does not take");
  d.emit([function = d.program.declare(kernel),
          sizeSlots = getSizeSlots(d, launchOp),
          operands = d.slots(launchOp.getKernelOperands())](Machine &m) {
    Ints sizes;
    Vals values;
    for (Slot operand : operands)
      values.push_back(m[operand]);
    if (readSizes(m, sizeSlots, sizes))
      launchKernel(m, *function, values, sizes);
  });
}

static void emitMeeting(Decoder &d, Meeting decoded) {
  d.function.hasBarrier = true;
  d.emit([meeting = d.keep<Meeting>(decoded).data()](Machine &m) {
    Thread *thread = m.thread;
    if (!thread || (!thread->isAlone && thread->depth != m.depth))
      return m.giveUp("is not directly in a kernel");
    if (!thread->isAlone) {
      thread->meeting = meeting;
      thread->resumeAt = std::exchange(m.next, nullptr);
    } else if (meeting->reduces) {
      m[meeting->result] = m[meeting->operand];
    }
  });
}

static void decodeAllReduce(Decoder &d, Operation *op) {
  auto reduce = cast<gpu::AllReduceOp>(op);
  Combiner combiner =
      reduce.getOp()
          ? Combiner::get(d, stringifyEnum(*reduce.getOp()), reduce.getType())
          : Combiner::get(d, reduce.getBody());
  emitMeeting(d, {op, true, combiner, d.slot(reduce.getValue()), d.result()});
}

template <typename Op, Triple Which>
static void decodeId(Decoder &d, Operation *op) {
  auto query = cast<Op>(op);
  int64_t limit = INT64_MAX;
  // An id is below its bound, and a size at most its bound.
  if (std::optional<APInt> bound = query.getUpperBound())
    limit = bound->getLimitedValue(INT64_MAX) - (Which < GridSize);
  d.emit([=, dim = unsigned(query.getDimension()),
          result = d.result()](Machine &m) {
    if (!m.thread)
      return m.giveUp("is not in a kernel");
    int64_t value = m.thread->get(Which)[dim];
    if (std::is_same_v<Op, gpu::GlobalIdOp>)
      value += m.thread->get(BlockId)[dim] * m.thread->get(BlockSize)[dim];
    m[result] = value <= limit ? makeInt(value) : m.invalid(Rule::FalseBound);
  });
}

void addGpuOps(Handlers &handlers) {
  handlers["gpu.launch"] = decodeLaunch;
  handlers["gpu.launch_func"] = decodeLaunchFunction;
  handlers["gpu.all_reduce"] = decodeAllReduce;
  handlers["gpu.barrier"] = [](Decoder &d, Operation *op) {
    emitMeeting(d, {op});
  };
  handlers["gpu.block_id"] = decodeId<gpu::BlockIdOp, BlockId>;
  handlers["gpu.thread_id"] = decodeId<gpu::ThreadIdOp, ThreadId>;
  handlers["gpu.global_id"] = decodeId<gpu::GlobalIdOp, ThreadId>;
  handlers["gpu.grid_dim"] = decodeId<gpu::GridDimOp, GridSize>;
  handlers["gpu.block_dim"] = decodeId<gpu::BlockDimOp, BlockSize>;
  // Host and device share one memory here, and every op is synchronous.
  for (StringRef name :
       {"gpu.wait", "gpu.host_register", "gpu.host_unregister"})
    handlers[name] = [](Decoder &, Operation *) {};
}

} // namespace loopfuzz::interpreter
