// Launches, kernels, and loops that are marked for mapping to a GPU.

#include "dialects/gpu/Parts.h"

#include "fuzzers/generator/Statements.h"
#include "versions/Api.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

static void emitKernelCall(ProgramBuilder &b);

/// A parallel loop at `level`: 0 for blocks, 1 for threads, 2 for neither.
static void emitMappedLevel(ProgramBuilder &b, unsigned level) {
  using gpu::Processor;
  static constexpr Processor processors[2][3] = {
      {Processor::BlockX, Processor::BlockY, Processor::BlockZ},
      {Processor::ThreadX, Processor::ThreadY, Processor::ThreadZ}};
  Spans spans = b.loops.makeSpans(b.random.oneOf({1, 1, 2, 2, 3}),
                                  /*affine=*/false);
  if (b.scope.countIterations() > 6)
    spans.truncate(1);
  // A bound that varies within the launch, below one that a pass can work out.
  if (level > 0 && b.percent(15)) {
    Value tile = b.indices.extreme(
        {b.indices.number(2), b.indices.pickTerm(/*affine=*/false)},
        /*isMin=*/true);
    if (b.percent(50))
      tile = b.scalars.binary("muli", tile, b.scalars.index(2));
    spans[0] = {{b.indices.number(0)}, {b.indices.term(tile)}};
  }
  auto body = [&] {
    if (level < 2 && b.scope.countIterations() <= 16 && b.percent(45))
      return emitMappedLevel(b, level + 1);
    emitBody(b);
  };
  Operation *loop = b.loops.buildReduction(
      LoopKind::ScfParallel, spans,
      level > 0 && b.sometimes(Feature::CarriedValues, 30), body);
  SmallVector<Attribute> mapping;
  AffineMap identity = b.getDimIdentityMap();
  for (unsigned dim : b.random.order(spans.size(), 30))
    mapping.push_back(gpu::ParallelLoopDimMappingAttr::get(
        b.getContext(),
        level < 2 && b.percent(85) ? processors[level][dim]
                                   : Processor::Sequential,
        identity, identity));
  loop->setAttr("mapping", b.getArrayAttr(mapping));
}

static void emitMappedParallel(ProgramBuilder &b) {
  emitMappedLevel(b, b.percent(12));
}

static gpu::LaunchOp createLaunch(ProgramBuilder &b, ArrayRef<int64_t> sizes,
                                  TypeRange workgroup = {},
                                  TypeRange privates = {}) {
  Values values;
  for (int64_t size : sizes)
    values.push_back(size > 1 && b.sometimes(Feature::DynamicBounds, 25)
                         ? b.indices.dynamicIndex({1, size})
                         : b.scalars.index(size));
  auto launch = gpu::LaunchOp::create(b, values[0], values[1], values[2],
                                      values[3], values[4], values[5]);
  for (Type type : workgroup)
    launch.addWorkgroupAttribution(type, b.getLoc());
  for (Type type : privates)
    launch.addPrivateAttribution(type, b.getLoc());
  // Several launches may ask for one name.
  if (b.percent(12))
    launch.setModule(b.random.oneOf({"kernels0", "device"}));
  if (b.percent(12))
    launch.setFunction(b.random.oneOf({"kernel", "work"}));
  b.setInsertionPointToStart(&launch.getBody().front());
  b.setInsertionPoint(gpu::TerminatorOp::create(b));
  return launch;
}

namespace {
enum class Unit { Block, Warpgroup, Warp, Thread, Lane };
} // namespace

static Attribute getMappingAttr(MLIRContext *context, Unit unit,
                                gpu::MappingId id) {
  switch (unit) {
  case Unit::Block:
    return gpu::GPUBlockMappingAttr::get(context, id);
  case Unit::Warpgroup:
    return gpu::GPUWarpgroupMappingAttr::get(context, id);
  case Unit::Warp:
    return gpu::GPUWarpMappingAttr::get(context, id);
  case Unit::Thread:
    return gpu::GPUThreadMappingAttr::get(context, id);
  case Unit::Lane:
    return gpu::GPULaneMappingAttr::get(context, id);
  }
  llvm_unreachable("unknown unit");
}

/// A part of a block. Only the transform ops know other parts than threads.
static Unit pickBlockPart(ProgramBuilder &b) {
  if (!b.sometimes(Feature::Scripted, 25))
    return Unit::Thread;
  return b.percent(8)    ? Unit::Warpgroup
         : b.percent(70) ? Unit::Warp
                         : Unit::Lane;
}

static ArrayAttr makeMapping(ProgramBuilder &b, Unit unit,
                             ArrayRef<Span> spans) {
  bool isLinear =
      unit == Unit::Lane || b.percent(b.has(Feature::Scripted) ? 30 : 10);
  SmallVector<Attribute> mapping;
  int64_t trips = 1;
  for (unsigned dim : b.random.order(spans.size())) {
    mapping.push_back(getMappingAttr(b.getContext(), unit,
                                     gpu::MappingId(dim + (isLinear ? 3 : 0))));
    trips *=
        std::clamp<int64_t>(b.indices.rangeOf(spans[dim].upper[0]).hi, 0, 16);
  }
  // One processor for each iteration, with an idle one among them.
  if (isLinear && (unit == Unit::Thread || unit == Unit::Warp) && trips < 16 &&
      b.sometimes(Feature::Scripted, 25))
    mapping.push_back(gpu::GPUMappingMaskAttr::get(
        b.getContext(), llvm::maskTrailingOnes<uint64_t>(trips + 1) ^
                            uint64_t(1) << b.random.between(0, trips)));
  return b.getArrayAttr(mapping);
}

static void emitForallOn(ProgramBuilder &b, Unit unit, bool holdsForalls) {
  Spans spans = b.loops.makeSpans(
      b.scope.countIterations() > 4
          ? 1
          : b.random.oneOf({1, 1, 2, 2, holdsForalls ? 1 : 3}),
      false);
  // The transform ops take only static loops from zero.
  if (b.has(Feature::Scripted) && b.percent(93))
    for (Span &span : spans)
      span = b.loops.upTo(b.sometimes(Feature::EmptyThings, 10)
                              ? 0
                              : b.random.between(1, spans.size() > 1 ? 3 : 5));
  if (unit == Unit::Block && b.percent(20))
    spans = {b.loops.upTo(1)};
  ArrayAttr mapping = makeMapping(b, unit, spans);
  b.loops.buildNest(LoopKind::Forall, spans, [&](ValueRange indices) {
    b.getBlock()->getParentOp()->setAttr("mapping", mapping);
    if (holdsForalls) {
      Unit part = unit == Unit::Block ? pickBlockPart(b) : Unit::Lane;
      bool holdsLanes = part == Unit::Warp && b.percent(50);
      do
        emitForallOn(b, part, holdsLanes);
      while (b.remainingOps > 0 && b.percent(40));
      return;
    }
    if (b.percent(20))
      b.scalars.binary(b.percent(50) ? "addi" : "muli", indices[0], indices[0]);
    emitBody(b);
  });
}

static void emitMappedForall(ProgramBuilder &b) {
  // A script maps one nest only.
  if (b.has(Feature::Scripted) &&
      b.module->walk([](scf::ForallOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return emitUpdate(b);
  bool onBlocks = b.percent(55), hasThreads = !onBlocks || b.percent(70);
  OpBuilder::InsertionGuard guard(b);
  if (b.percent(onBlocks ? 30 : b.has(Feature::Scripted) ? 100 : 60)) {
    SmallVector<int64_t> sizes(6, 1);
    if (!b.has(Feature::Scripted) && b.percent(60)) {
      sizes[0] = onBlocks ? b.random.between(1, 3) : 1;
      sizes[3] = hasThreads ? b.random.between(1, 4) : 1;
      sizes[4] = hasThreads ? b.random.oneOf({1, 1, 2}) : 1;
    }
    gpu::LaunchOp launch = createLaunch(b, sizes);
    // Each iteration runs once, whatever the size of the launch.
    for (Value id : getInductionVars(launch))
      b.ranges.assume(id, {0, 0});
    b.scope.retire(launch.getBody().getArguments());
  }
  Unit unit = onBlocks ? Unit::Block : pickBlockPart(b);
  bool holdsForalls =
      onBlocks ? hasThreads : unit == Unit::Warp && b.percent(50);
  do
    emitForallOn(b, unit, holdsForalls);
  while (!onBlocks && b.remainingOps > 0 && b.percent(55));
}

/// Asks for an id with an op, in place of the launch's argument.
static void emitIdQuery(ProgramBuilder &b) {
  auto dimension = gpu::Dimension(b.random.below(3));
  switch (b.random.below(4)) {
  case 0:
    gpu::ThreadIdOp::create(b, dimension);
    break;
  case 1:
    gpu::BlockIdOp::create(b, dimension);
    break;
  case 2:
    gpu::BlockDimOp::create(b, dimension);
    break;
  default:
    gpu::GridDimOp::create(b, dimension);
  }
}

static MemRefType makeGpuBuffer(ProgramBuilder &b, ArrayRef<int64_t> shape,
                                gpu::AddressSpace space) {
  return MemRefType::get(shape, b.elementType, AffineMap(),
                         gpu::AddressSpaceAttr::get(b.getContext(), space));
}

static void emitLaunch(ProgramBuilder &b) {
  // Values that the kernel takes from outside.
  while (b.percent(45))
    b.random.oneOf({emitMain<Feature::Arithmetic>, emitMain<Feature::Dims>,
                    emitMain<Feature::AffineApply>})(b);
  SmallVector<int64_t> sizes(6, 1);
  for (int count = b.scope.countIterations() > 4 ? 1 : b.random.between(1, 3);
       count > 0; --count)
    sizes[b.random.oneOf({0, 0, 1, 2, 3, 3, 3, 4, 5})] = b.random.between(2, 3);
  SmallVector<Type> privates(b.percent(15),
                             makeGpuBuffer(b, {2}, gpu::AddressSpace::Private));
  OpBuilder::InsertionGuard guard(b);
  gpu::LaunchOp launch = createLaunch(b, sizes, {}, privates);
  for (Value buffer : launch.getPrivateAttributions())
    b.buffers.initialize(buffer);
  if (b.percent(25))
    emitIdQuery(b);
  if (b.percent(15))
    gpu::AllReduceOp::create(
        b, b.scalars.compute(b.getI32Type()),
        gpu::AllReduceOperationAttr::get(
            b.getContext(), b.percent(60) ? gpu::AllReduceOperation::ADD
                                          : gpu::AllReduceOperation::MAXSI),
        b.percent(50) ? b.getUnitAttr() : UnitAttr());
  if (b.percent(35))
    b.random.oneOf({emitMain<Feature::Views>, emitMain<Feature::Views>,
                    emitMain<Feature::Calls>, emitMain<Feature::Globals>})(b);
  // A kernel has no defined way to launch another, but it is valid IR.
  if (b.percent(2))
    emitKernelCall(b);
  emitBody(b);
  b.flow.observeUnused();
}

/// Phases of work with barriers between them, some needed and some not.
static void emitPhases(ProgramBuilder &b, Value uniform, unsigned depth) {
  for (int count = b.random.between(1, 3 - depth); count > 0; --count) {
    if (depth == 0 && b.percent(25)) {
      gpu::BarrierOp::create(b);
      b.loops.buildNest(b.percent(75) ? LoopKind::Scf : LoopKind::Affine,
                        b.loops.upTo(b.random.between(1, 3)),
                        [&](ValueRange) { emitPhases(b, uniform, depth + 1); });
    } else if (depth == 0 && b.percent(15)) {
      gpu::BarrierOp::create(b);
      Value isUniform =
          arith::CmpIOp::create(b, arith::CmpIPredicate::sgt, uniform,
                                b.scalars.index(b.random.below(3)));
      auto branch = scf::IfOp::create(b, isUniform);
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPointToStart(branch.thenBlock());
      emitPhases(b, uniform, depth + 1);
    } else if (depth == 0 && b.percent(8)) {
      gpu::BarrierOp::create(b);
      Region &region = scf::ExecuteRegionOp::create(b, TypeRange()).getRegion();
      OpBuilder::InsertionGuard guard(b);
      b.createBlock(&region);
      emitPhases(b, uniform, depth + 1);
      cf::BranchOp::create(b, &region.emplaceBlock());
      b.setInsertionPointToStart(&region.back());
      emitPhases(b, uniform, depth + 1);
      scf::YieldOp::create(b);
    } else if (b.percent(90)) {
      b.random.oneOf({emitUpdate, emitUpdate, emitLoad, emitStatement})(b);
    }
    if (b.percent(60))
      b.flow.observeUnused();
    gpu::BarrierOp::create(b);
  }
}

static void emitLaunchWithBarriers(ProgramBuilder &b) {
  // Buffers of each origin, which a pass has to tell apart.
  auto staysInBlock = b.scope.keepBlockWhole();
  while (b.percent(30)) {
    llvm::SaveAndRestore budget(b.remainingOps, 0);
    b.random.oneOf({emitMain<Feature::Views>, emitMain<Feature::Views>,
                    emitMain<Feature::Globals>, emitMain<Feature::Buffers>})(b);
  }
  int64_t threads = b.random.between(2, 4);
  // All threads must take the same way to a barrier.
  Value uniform = b.indices.dynamicIndex(indexArgumentRange);
  SmallVector<Type> workgroup(
      b.percent(50), makeGpuBuffer(b, threads, gpu::AddressSpace::Workgroup));
  OpBuilder::InsertionGuard guard(b);
  gpu::LaunchOp launch =
      createLaunch(b, {b.percent(15) ? 2 : 1, 1, 1, threads, 1, 1}, workgroup);
  for (Value buffer : getWorkgroupBuffers(launch)) {
    b.accesses.store(b.scalars.combine(b.scalars.pick(b.elementType),
                                       launch.getThreadIds().x),
                     {buffer, {b.indices.term(launch.getThreadIds().x)}});
    gpu::BarrierOp::create(b);
  }
  auto focus = b.buffers.focusOn(
      workgroup.empty() ? b.buffers.getFocus()
                        : Value(getWorkgroupBuffers(launch).back()));
  emitPhases(b, uniform, 0);
  emitUpdate(b);
  b.flow.observeUnused();
  // The interpreter gives each argument memory of its own.
  if (auto function = dyn_cast<func::FuncOp>(b.scope.getFunction());
      function && function.isPublic() && b.percent(40))
    for (BlockArgument argument : function.getArguments())
      if (isa<MemRefType>(argument.getType()))
        function.setArgAttr(argument.getArgNumber(), "llvm.noalias",
                            b.getUnitAttr());
}

static void emitKernelCall(ProgramBuilder &b) {
  if (!isa<func::FuncOp>(b.scope.getFunction()) ||
      b.scope.getFunction()->getParentOp() != b.module)
    return;
  Values operands = {b.scalars.pick(b.elementType)};
  if (Value buffer = b.scope.isInParallel() ? Value() : b.buffers.pick(true);
      buffer && cast<MemRefType>(buffer.getType()).hasStaticShape())
    operands.push_back(buffer);
  b.module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                    b.getUnitAttr());
  gpu::GPUFuncOp kernel;
  {
    OpBuilder::InsertionGuard guard(b);
    auto focus = b.buffers.focusOn(Value());
    b.setInsertionPoint(b.scope.getFunction());
    auto library = gpu::GPUModuleOp::create(b, b.makeSymbol("kernels"));
    b.setInsertionPointToStart(library.getBody());
    kernel = gpu::GPUFuncOp::create(
        b, "kernel", b.getFunctionType(ValueRange(operands).getTypes(), {}));
    kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(), b.getUnitAttr());
    b.setInsertionPointToStart(&kernel.getBody().front());
    b.setInsertionPoint(gpu::ReturnOp::create(b));
    emitUpdate(b);
  }
  Value one = b.scalars.index(1);
  gpu::KernelDim3 single{one, one, one};
  gpu::LaunchFuncOp::create(b, kernel, single, single, Value(), operands);
}

void loopfuzz::addGpuStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::MappedParallel)
      .in(families::scf)
      .add(emitMappedParallel, 8, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::MappedForall)
      .add(emitMappedForall, 8, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::Launch)
      .add(emitLaunch, 8, Statement::Nests | Statement::Serial)
      .add(emitKernelCall, 1, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::Barriers)
      .add(emitLaunchWithBarriers, 6, Statement::Nests | Statement::Serial);
}
