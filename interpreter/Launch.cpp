#include "interpreter/Launch.h"

#include "versions/Api.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace loopfuzz::interpreter {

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

void requireKnownSizes(Machine &m, ArrayRef<int64_t> known,
                       ArrayRef<int64_t> sizes) {
  for (size_t i = 0; i < known.size(); ++i)
    if (known[i] && known[i] != sizes[i])
      m.fail("false-bound",
             "runs in a launch that contradicts its known sizes");
}

ArrayRef<Attribution> getAttributions(Decoder &d,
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

} // namespace loopfuzz::interpreter
