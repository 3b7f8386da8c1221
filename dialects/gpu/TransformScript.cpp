// The transform script that maps a module's foralls, and fits their sizes.

#include "dialects/gpu/Parts.h"

#include "dialects/gpu/MappedForalls.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace loopfuzz;
using interpreter::isMappedTo;
using interpreter::Processor;

using Dims = std::array<int64_t, 3>;

/// How many processors the forall needs along each dimension.
static Dims countProcessors(scf::ForallOp forall) {
  Dims dims = {1, 1, 1};
  for (auto [id, size] :
       llvm::zip(forall.getDeviceMappingAttrs(), forall.getMixedUpperBound()))
    dims[id.isLinearMapping() ? 0 : id.getRelativeIndex()] *=
        std::clamp<int64_t>(getConstantIntValue(size).value_or(1), 1, 8);
  if (std::optional<uint64_t> mask = interpreter::getMask(forall))
    dims[0] = std::max<int64_t>(dims[0], llvm::bit_width(*mask));
  return dims;
}

namespace {
struct LaunchSizes {
  LaunchSizes(ModuleOp module, Random &random);

  scf::ForallOp onBlocks;
  Dims grid = {1, 1, 1}, block = {1, 1, 1};
  int64_t warpSize = 1;
};
} // namespace

LaunchSizes::LaunchSizes(ModuleOp module, Random &random) {
  SmallVector<scf::ForallOp> foralls;
  module->walk([&](scf::ForallOp forall) {
    if (isMappedTo(forall, Processor::Block))
      onBlocks = forall;
    else if (!isMappedTo(forall, Processor::Thread))
      return;
    foralls.push_back(forall);
    if (isMappedTo(forall, Processor::Lane))
      warpSize = std::max(warpSize, countProcessors(forall)[0]);
  });
  warpSize += warpSize > 1 && random.percent(30);

  // A row of a block holds whole warps, or whole groups of four.
  int64_t granule = 1;
  for (scf::ForallOp forall : foralls) {
    int64_t threads = isMappedTo(forall, Processor::Warpgroup) ? 4 * warpSize
                      : isMappedTo(forall, Processor::Warp)    ? warpSize
                                                               : 1;
    granule = std::max(granule, threads);
    Dims needed = countProcessors(forall);
    needed[0] *= threads;
    for (auto [size, least] :
         llvm::zip(isMappedTo(forall, Processor::Block) ? grid : block, needed))
      size = std::max(size, least);
  }
  for (unsigned dim = 0; dim < 3; ++dim) {
    grid[dim] += random.percent(15);
    block[dim] += random.percent(25);
  }
  block[0] = llvm::alignTo(block[0], granule);
  // Lanes that no forall on warps holds must all be of one warp.
  if (llvm::none_of(foralls, [](scf::ForallOp forall) {
        return isMappedTo(forall, Processor::Warp) ||
               isMappedTo(forall, Processor::Warpgroup);
      }))
    warpSize = block[0] * block[1] * block[2];
}

static std::string writeScript(ModuleOp module, Random &random) {
  auto [onBlocks, grid, block, warpSize] = LaunchSizes(module, random);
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
                      "block_dims = [{1}, {2}, {3}] warp_size = {4}",
                      onBlocks ? 1 : 0, block[0], block[1], block[2], warpSize)
     << type;
  return script;
}

void loopfuzz::updateTransformScript(ModuleOp module, const Pipeline &pipeline,
                                     Random &random) {
  constexpr StringLiteral marker = "transform.with_named_sequence";
  if (module->removeAttr(marker))
    if (Operation *old = module.lookupSymbol("__transform_main"))
      old->erase();
  if (!llvm::is_contained(describePass(pipeline.back().name).needs,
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
