#include "dialects/gpu/Parts.h"

#include "dialects/gpu/MappedForalls.h"
#include "interpreter/Launch.h"
#include "interpreter/Memory.h"
#include "interpreter/OutsideWorld.h"
#include "versions/Api.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace loopfuzz::interpreter {

static bool readSizes(Machine &m, Slots slots, Ints &sizes) {
  if (m.require(slots, sizes, "launches with") && *llvm::min_element(sizes) < 1)
    m.fail("empty-launch",
           "has the grid " + printInts(ArrayRef(sizes).take_front(3)) +
               " and the block " + printInts(ArrayRef(sizes).take_back(3)));
  return m.isFine();
}

template <typename Op>
static Slots getSizeSlots(Decoder &d, Op launch) {
  if (launch.hasClusterSize())
    d.reject(" with clusters");
  return d.slots({launch.getGridSizeX(), launch.getGridSizeY(),
                  launch.getGridSizeZ(), launch.getBlockSizeX(),
                  launch.getBlockSizeY(), launch.getBlockSizeZ()});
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

void addGpuOps(OpTable &ops) {
  ops["gpu.launch"] = decodeLaunch;
  ops["gpu.launch_func"] = decodeLaunchFunction;
  ops["gpu.all_reduce"] = decodeAllReduce;
  ops["gpu.barrier"] = [](Decoder &d, Operation *op) { emitMeeting(d, {op}); };
  ops["gpu.block_id"] = decodeId<gpu::BlockIdOp, BlockId>;
  ops["gpu.thread_id"] = decodeId<gpu::ThreadIdOp, ThreadId>;
  ops["gpu.global_id"] = decodeId<gpu::GlobalIdOp, ThreadId>;
  ops["gpu.grid_dim"] = decodeId<gpu::GridDimOp, GridSize>;
  ops["gpu.block_dim"] = decodeId<gpu::BlockDimOp, BlockSize>;
  ops["gpu.alloc"] = decodeAllocation<gpu::AllocOp, Storage::Heap>;
  ops["gpu.dealloc"] = decodeDeallocation;
  ops["gpu.memcpy"] = [](Decoder &d, Operation *op) {
    auto copy = cast<gpu::MemcpyOp>(op);
    emitCopy(d, copy.getSrc(), copy.getDst());
  };
  ops["gpu.memset"] = [](Decoder &d, Operation *op) {
    d.emit([operands = d.slots(op->getOperands().take_back(2))](Machine &m) {
      if (const View *view = m.getView(operands[0]))
        if (Aggregate *all = m.makeAggregate(view->sizes, m[operands[1]]))
          m.storeAll(*view, all->elements);
    });
  };
  ops["gpu.printf"] = decodePrint;
  ops.addYields("gpu.return gpu.terminator gpu.yield");
  // Host and device share one memory here, and every op is synchronous.
  ops.addIgnored("gpu.wait gpu.host_register gpu.host_unregister");

  ops.acceptAttributes("gpu.func", "function_type");
  ops.acceptAttributes("gpu.all_reduce", "op uniform");
  ops.acceptAttributes("gpu.alloc", "hostShared");
  ops.acceptAttributes(
      "gpu.block_dim gpu.block_id gpu.global_id gpu.grid_dim gpu.thread_id",
      "dimension upper_bound");
  ops.acceptAttributes(
      "gpu.func",
      "kernel known_block_size known_grid_size private_attrib_attrs "
      "workgroup_attrib_attrs workgroup_attributions");
  // The last attribute is a note of a pass.
  ops.acceptAttributes(
      "gpu.launch", "function module workgroup_attributions SCFToGPU_visited");
  ops.acceptAttributes("gpu.launch_func", "kernel");
  ops.acceptAttributes("gpu.printf", "format");
}

} // namespace loopfuzz::interpreter
