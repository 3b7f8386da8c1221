#include "dialects/gpu/Parts.h"

#include "dialects/Modules.h"
#include "dialects/gpu/Preconditions.h"

using namespace mlir;
using namespace loopfuzz;
using F = Feature;

static WantedSize getMappedSize(const PassCall &call) {
  auto [onBlocks, onThreads] = countMappedLoops(call);
  return {.nestDepth = std::min(onBlocks, 3U) + std::min(onThreads, 3U)};
}

static void addGpuPasses(Fuzzer &fuzzer) {
  // At least one loop is mapped.
  constexpr StringLiteral gpuDims =
      "1 gpu-thread-dims=0|1 gpu-thread-dims=0|1 gpu-thread-dims=0|0 "
      "gpu-thread-dims=1|2 gpu-thread-dims=0|0 gpu-thread-dims=2|3 "
      "gpu-thread-dims=0|0 gpu-thread-dims=3|1|2|1 gpu-thread-dims=2|2 "
      "gpu-thread-dims=2|3 gpu-thread-dims=3";
  fuzzer
      .addPass(targets::gpuMapping, "convert-affine-for-to-gpu", onFunction,
               {F::IndependentNests})
      .assume(mapsParallelNests)
      .option("gpu-block-dims", gpuDims, 85)
      .avoid({F::AffineFor, F::AffineNests, F::Fusable, F::Reductions,
              F::MinMaxBounds, F::Launch, F::Barriers})
      .sizedBy(getMappedSize);
  fuzzer
      .addPass(targets::gpuMapping, "gpu-map-parallel-loops", onFunction,
               {F::ScfParallel})
      .option("mapping-policy", "outermost-first|innermost-first");
  fuzzer
      .addPass(targets::gpuMapping, "convert-parallel-loops-to-gpu", onFunction,
               {F::MappedParallel})
      .after({"gpu-map-parallel-loops"})
      .avoid({F::DynamicBounds, F::MinMaxBounds, F::EmptyThings});
  // Runs the GPU mapping ops of a script that the case's module holds.
  fuzzer
      .addPass(targets::gpuMapping, "transform-interpreter", onModule,
               {F::MappedForall, F::Scripted})
      .assume(resizesLaunches)
      .flag("disable-expensive-checks", 70)
      .avoid({F::Forall, F::Tensors, F::Launch, F::Barriers, F::Steps,
              F::DynamicBounds})
      .last();
  fuzzer
      .addPass(targets::gpuMapping, "gpu-kernel-outlining", onModule,
               {F::Launch, F::Barriers})
      .assume(keepsPrivateFunctions)
      .option("data-layout-str", "#dlti.dl_spec<>", 5)
      .after({"convert-parallel-loops-to-gpu",
              "gpu-launch-sink-index-computations"});
  fuzzer.addPass(targets::gpuMapping, "gpu-launch-sink-index-computations",
                 onFunction, {F::Launch});
  fuzzer.addPass(targets::gpuMapping, "gpu-eliminate-barriers", onFunction,
                 {F::Barriers});
  fuzzer.addPass(targets::gpuMapping, "gpu-decompose-memrefs", onFunction,
                 {F::Launch});
  fuzzer
      .addPass(targets::gpuMapping, "convert-affine-to-gpu-launch", onFunction,
               {F::IndependentNests})
      .option("gpu-block-dims", gpuDims, 85)
      .avoid({F::AffineFor, F::AffineNests, F::Fusable, F::Launch, F::Barriers})
      .own()
      .sizedBy(getMappedSize);
  fuzzer
      .addPass(targets::gpuMapping, "gpu-map-forall", onFunction,
               {F::MappedForall})
      .assume(distributesForalls)
      .own();
}

void loopfuzz::addGpuModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("gpu");
  interpreter::addGpuOps(fuzzer.ops);
  addGpuStatements(fuzzer);
  fuzzer.addFinisher(updateTransformScript);
  addGpuPasses(fuzzer);
}
