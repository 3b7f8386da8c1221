// Launches, kernels, and loops that are marked for mapping to a GPU.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace loopfuzz;

/// A parallel loop at `level`: 0 for blocks, 1 for threads, 2 for neither.
static void emitMappedLevel(ProgramBuilder &b, unsigned level) {
  using gpu::Processor;
  static constexpr Processor processors[2][3] = {
      {Processor::BlockX, Processor::BlockY, Processor::BlockZ},
      {Processor::ThreadX, Processor::ThreadY, Processor::ThreadZ}};
  Spans spans = b.makeSpans(b.random.oneOf({1, 1, 2, 2, 3}),
                            /*affine=*/false);
  if (b.countIterations() > 6)
    spans.truncate(1);
  auto body = [&] {
    if (level < 2 && b.countIterations() <= 16 && b.percent(45))
      return emitMappedLevel(b, level + 1);
    emitBody(b);
  };
  Operation *loop = b.buildReduction(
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

void loopfuzz::emitMappedParallel(ProgramBuilder &b) {
  emitMappedLevel(b, b.percent(12));
}

static gpu::LaunchOp createLaunch(ProgramBuilder &b, ArrayRef<int64_t> sizes,
                                  TypeRange workgroup = {},
                                  TypeRange privates = {}) {
  Values values;
  for (int64_t size : sizes)
    values.push_back(size > 1 && b.sometimes(Feature::DynamicBounds, 25)
                         ? b.dynamicIndex({1, size})
                         : b.index(size));
  auto launch = gpu::LaunchOp::create(b, values[0], values[1], values[2],
                                      values[3], values[4], values[5], nullptr,
                                      nullptr, {}, workgroup, privates);
  b.setInsertionPointToStart(&launch.getBody().front());
  b.setInsertionPoint(gpu::TerminatorOp::create(b));
  return launch;
}

static void emitForallOn(ProgramBuilder &b, bool onBlocks,
                         bool holdsThreads = false) {
  Spans spans =
      b.makeSpans(b.countIterations() > 4
                      ? 1
                      : b.random.oneOf({1, 1, 2, 2, holdsThreads ? 1 : 3}),
                  false);
  // The transform ops take only static loops from zero.
  if (b.has(Feature::Scripted) && b.percent(93))
    for (Span &span : spans)
      span = b.upTo(b.sometimes(Feature::EmptyThings, 10)
                        ? 0
                        : b.random.between(1, spans.size() > 1 ? 3 : 5));
  if (onBlocks && b.percent(20))
    spans = {b.upTo(1)};
  bool isLinear = b.percent(b.has(Feature::Scripted) ? 30 : 10);
  SmallVector<Attribute> mapping;
  for (unsigned dim : b.random.order(spans.size())) {
    auto id = gpu::MappingId(dim + (isLinear ? 3 : 0));
    mapping.push_back(
        onBlocks ? Attribute(gpu::GPUBlockMappingAttr::get(b.getContext(), id))
                 : gpu::GPUThreadMappingAttr::get(b.getContext(), id));
  }
  b.buildNest(LoopKind::Forall, spans, [&](ValueRange indices) {
    b.getBlock()->getParentOp()->setAttr("mapping", b.getArrayAttr(mapping));
    if (holdsThreads) {
      do
        emitForallOn(b, /*onBlocks=*/false);
      while (b.remainingOps > 0 && b.percent(40));
      return;
    }
    if (b.percent(20))
      b.binary(b.percent(50) ? "addi" : "muli", indices[0], indices[0]);
    emitBody(b);
  });
}

static bool isOnBlocks(scf::ForallOp forall) {
  return forall.getMapping() && !forall.getMapping()->empty() &&
         isa<gpu::GPUBlockMappingAttr>((*forall.getMapping())[0]);
}

void loopfuzz::emitMappedForall(ProgramBuilder &b) {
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
    b.hidden.append(launch.getBody().args_begin(), launch.getBody().args_end());
  }
  do
    emitForallOn(b, onBlocks, onBlocks && hasThreads);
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

void loopfuzz::emitLaunch(ProgramBuilder &b) {
  // Values that the kernel takes from outside.
  while (b.percent(45))
    b.random.oneOf({emitArithmetic, emitDims, emitApply})(b);
  SmallVector<int64_t> sizes(6, 1);
  for (int count = b.countIterations() > 4 ? 1 : b.random.between(1, 3);
       count > 0; --count)
    sizes[b.random.oneOf({0, 0, 1, 2, 3, 3, 3, 4, 5})] = b.random.between(2, 3);
  SmallVector<Type> privates(b.percent(15),
                             makeGpuBuffer(b, {2}, gpu::AddressSpace::Private));
  OpBuilder::InsertionGuard guard(b);
  gpu::LaunchOp launch = createLaunch(b, sizes, {}, privates);
  for (Value buffer : launch.getPrivateAttributions())
    b.initialize(buffer);
  if (b.percent(25))
    emitIdQuery(b);
  if (b.percent(15))
    gpu::AllReduceOp::create(
        b, b.compute(b.getI32Type()),
        gpu::AllReduceOperationAttr::get(
            b.getContext(), b.percent(60) ? gpu::AllReduceOperation::ADD
                                          : gpu::AllReduceOperation::MAXSI),
        b.percent(50) ? b.getUnitAttr() : UnitAttr());
  if (b.percent(35))
    b.random.oneOf({emitViews, emitViews, emitCall, emitGlobal})(b);
  // A kernel has no defined way to launch another, but it is valid IR.
  if (b.percent(2))
    emitKernelCall(b);
  emitBody(b);
  b.observeUnused();
}

/// Phases of work with barriers between them, some needed and some not.
static void emitPhases(ProgramBuilder &b, Value uniform, unsigned depth) {
  for (int count = b.random.between(1, 3 - depth); count > 0; --count) {
    if (depth == 0 && b.percent(25)) {
      gpu::BarrierOp::create(b);
      b.buildNest(b.percent(75) ? LoopKind::Scf : LoopKind::Affine,
                  b.upTo(b.random.between(1, 3)),
                  [&](ValueRange) { emitPhases(b, uniform, depth + 1); });
    } else if (depth == 0 && b.percent(15)) {
      gpu::BarrierOp::create(b);
      Value isUniform = arith::CmpIOp::create(
          b, arith::CmpIPredicate::sgt, uniform, b.index(b.random.below(3)));
      auto branch = scf::IfOp::create(b, isUniform);
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPointToStart(branch.thenBlock());
      emitPhases(b, uniform, depth + 1);
    } else if (b.percent(90)) {
      b.random.oneOf({emitUpdate, emitUpdate, emitLoad, emitStatement})(b);
    }
    if (b.percent(60))
      b.observeUnused();
    gpu::BarrierOp::create(b);
  }
}

void loopfuzz::emitLaunchWithBarriers(ProgramBuilder &b) {
  int64_t threads = b.random.between(2, 4);
  // All threads must take the same way to a barrier.
  Value uniform = b.dynamicIndex(indexArgumentRange);
  SmallVector<Type> workgroup(
      b.percent(50), makeGpuBuffer(b, threads, gpu::AddressSpace::Workgroup));
  OpBuilder::InsertionGuard guard(b);
  gpu::LaunchOp launch =
      createLaunch(b, {b.percent(15) ? 2 : 1, 1, 1, threads, 1, 1}, workgroup);
  llvm::SaveAndRestore focus(b.focus);
  for (Value buffer : launch.getWorkgroupAttributions()) {
    b.store(b.combine(b.scalar(b.elementType), launch.getThreadIds().x),
            {buffer, {b.term(launch.getThreadIds().x)}});
    gpu::BarrierOp::create(b);
    b.focus = buffer;
  }
  emitPhases(b, uniform, 0);
  emitUpdate(b);
  b.observeUnused();
}

void loopfuzz::emitKernelCall(ProgramBuilder &b) {
  if (!isa<func::FuncOp>(b.getFunction()) ||
      b.getFunction()->getParentOp() != b.module)
    return;
  Values operands = {b.scalar(b.elementType)};
  if (Value buffer = b.isInParallel() ? Value() : b.pickBuffer(true);
      buffer && cast<MemRefType>(buffer.getType()).hasStaticShape())
    operands.push_back(buffer);
  b.module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                    b.getUnitAttr());
  gpu::GPUFuncOp kernel;
  {
    OpBuilder::InsertionGuard guard(b);
    llvm::SaveAndRestore focus(b.focus, Value());
    b.setInsertionPoint(b.getFunction());
    auto library = gpu::GPUModuleOp::create(b, b.makeSymbol("kernels"));
    b.setInsertionPointToStart(library.getBody());
    kernel = gpu::GPUFuncOp::create(
        b, "kernel", b.getFunctionType(ValueRange(operands).getTypes(), {}));
    kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(), b.getUnitAttr());
    b.setInsertionPointToStart(&kernel.getBody().front());
    b.setInsertionPoint(gpu::ReturnOp::create(b));
    emitUpdate(b);
  }
  Value one = b.index(1);
  gpu::KernelDim3 single{one, one, one};
  gpu::LaunchFuncOp::create(b, kernel, single, single, Value(), operands);
}

/// The ops of a script that maps the module's foralls, and fits their sizes.
static std::string writeScript(ModuleOp module, Random &random) {
  scf::ForallOp onBlocks;
  int64_t grid[3] = {1, 1, 1}, block[3] = {1, 1, 1};
  module->walk([&](scf::ForallOp forall) {
    if (isOnBlocks(forall))
      onBlocks = forall;
    int64_t *dims = isOnBlocks(forall) ? grid : block;
    int64_t total = 1;
    for (auto [id, size] : llvm::zip(forall.getDeviceMappingAttrs(),
                                     forall.getMixedUpperBound())) {
      int64_t &dim = dims[id.isLinearMapping() ? 0 : id.getRelativeIndex()];
      total = std::clamp<int64_t>(getConstantIntValue(size).value_or(1), 1, 8) *
              (id.isLinearMapping() ? total : 1);
      dim = std::max(dim, total);
    }
  });
  for (unsigned dim = 0; dim < 3; ++dim) {
    grid[dim] += random.percent(15);
    block[dim] += random.percent(25);
  }

  constexpr StringLiteral type =
      " : (!transform.any_op) -> !transform.any_op\n";
  bool makesLaunch = onBlocks && !onBlocks->getParentOfType<gpu::LaunchOp>();
  std::string script;
  llvm::raw_string_ostream os(script);
  os << "%0 = transform.structured.match ops{[\""
     << (makesLaunch ? "func.func" : "gpu.launch") << "\"]} ";
  if (auto function =
          makesLaunch ? onBlocks->getParentOfType<func::FuncOp>() : nullptr)
    os << "attributes {sym_name = " << function.getSymNameAttr() << "} ";
  os << "in %root" << type;
  if (onBlocks) {
    os << "%1 = transform.gpu.map_forall_to_blocks %0"
       << (makesLaunch ? " generate_gpu_launch" : "");
    if (!makesLaunch || random.percent(30))
      os << llvm::formatv(" grid_dims = [{0}, {1}, {2}]", grid[0], grid[1],
                          grid[2]);
    os << type;
  }
  os << llvm::formatv("%2 = transform.gpu.map_nested_forall_to_threads %{0} "
                      "block_dims = [{1}, {2}, {3}]",
                      onBlocks ? 1 : 0, block[0], block[1], block[2])
     << type;
  return script;
}

void loopfuzz::updateTransformScript(ModuleOp module, const Pipeline &pipeline,
                                     Random &random) {
  constexpr StringLiteral marker = "transform.with_named_sequence";
  if (module->removeAttr(marker))
    if (Operation *old = module.lookupSymbol("__transform_main"))
      old->erase();
  if (!llvm::is_contained(findPass(pipeline.back().name)->needs,
                          Feature::Scripted))
    return;
  std::string script = "transform.named_sequence @__transform_main("
                       "%root: !transform.any_op {transform.readonly}) {\n" +
                       writeScript(module, random) + "transform.yield\n}";
  MLIRContext *context = module.getContext();
  if (succeeded(
          parseSourceString(script, module.getBody(),
                            ParserConfig(context, /*verifyAfterParse=*/false))))
    module->setAttr(marker, UnitAttr::get(context));
}
