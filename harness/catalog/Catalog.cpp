#include "harness/catalog/Catalog.h"

#include "harness/catalog/Availability.h"
#include "harness/catalog/Entry.h"
#include "harness/catalog/Fuzzer.h"
#include "harness/interpreter/Preconditions.h"

using namespace mlir;
using namespace loopfuzz;

using F = Feature;
static constexpr StringLiteral onModule = "";
static constexpr StringLiteral onFunction = "func.func";

static std::vector<PassEntry> getConversionPasses() {
  return {
      Entry("lower-affine", onFunction,
            {F::AffineFor, F::AffineIf, F::AffineParallel, F::AffineApply,
             F::MinMax, F::IndexOps, F::AffineNests, F::Dma, F::Division})
          .after({"affine-parallelize", "affine-loop-tile"}),
      Entry("convert-scf-to-cf", onFunction,
            {F::ScfFor, F::Branches, F::While, F::ScfParallel, F::Forall})
          .option("allow-pattern-rollback", "false", 25)
          .after({"lower-affine"})
          .avoid({F::AffineFor, F::AffineIf, F::AffineParallel, F::Tensors}),
      Entry("scf-for-to-while", onFunction, {F::ScfFor, F::CarriedValues})
          .after({"lower-affine"}),
      Entry("scf-forall-to-for", onFunction, {F::Forall}),
      Entry("scf-forall-to-parallel", onFunction, {F::Forall}),
      Entry("scf-parallel-for-to-nested-fors", onFunction, {F::ScfParallel})
          .after({"scf-forall-to-parallel"}),
      Entry("affine-expand-index-ops", onFunction, {F::IndexOps}),
      Entry("affine-expand-index-ops-as-affine", onFunction, {F::IndexOps}),
      Entry("expand-strided-metadata", onFunction,
            {F::Views, F::Views, F::Dims}),
      Entry("memref-expand", onFunction, {F::Reshape}),
      Entry("expand-realloc", onFunction, {F::Realloc})
          .option("emit-deallocs", "false", 30),
      Entry("flatten-memref", onFunction,
            {F::PlainAccess, F::Buffers, F::Views, F::Vectors, F::Vectors}),
      Entry("normalize-memrefs", onModule, {F::Layouts}),
      Entry("finalize-memref-to-llvm", onModule,
            {F::PlainAccess, F::Buffers, F::Views, F::Globals, F::Atomics,
             F::Dims, F::Reshape})
          .option("index-bitwidth", "32|64", 25)
          .flag("use-aligned-alloc", 30)
          .flag("use-generic-functions", 25)
          .after({"expand-strided-metadata"}),
  };
}

static std::vector<PassEntry> getRaisingPasses() {
  return {
      Entry("affine-raise-from-memref", onFunction, {F::Raisable})
          .after({"lower-affine"}),
      Entry("lift-cf-to-scf", onModule, {F::Cfg})
          .assume(preconditions::keepsPrivateFunctions)
          .after({"convert-scf-to-cf"}),
      Entry("test-scf-uplift-while-to-for", onFunction,
            {F::CountingWhile, F::CountingWhile, F::CountingWhile, F::While})
          .after({"scf-for-to-while"}),
      Entry("affine-parallelize", onFunction,
            {F::AffineNests, F::IndependentNests, F::Reductions, F::AffineFor,
             F::Kernels})
          .assume(preconditions::reassociatesOnRequest)
          .option("max-nested", "1|2|3", 25)
          .flag("parallel-reductions"),
      Entry("mem2reg", onFunction, {F::Slots})
          .option("region-simplify", "false", 30)
          .after({"sroa"}),
      Entry("sroa", onFunction, {F::Slots, F::ArraySlots}),
      Entry("affine-cfg", onFunction,
            {F::Raisable, F::ScfFor, F::ScfParallel, F::PlainAccess})
          .after({"lower-affine"})
          .own()
          .raising(),
  };
}

static std::vector<PassEntry> getFoldingPasses() {
  return {
      Entry("canonicalize", onModule, {})
          .assume(preconditions::keepsPrivateFunctions)
          .option("top-down", "false", 30)
          .option("region-simplify", "disabled|normal|aggressive|aggressive")
          .option("max-iterations", "1|2", 10)
          .option("max-num-rewrites", "1|3|10", 5),
      Entry("cse", onFunction, {F::Redundancy, F::Forwarding}),
      Entry("sccp", onModule,
            {F::Arithmetic, F::Branches, F::Cfg, F::Calls, F::ScfFor, F::While,
             F::AffineFor, F::VectorChains, F::CarriedValues}),
      Entry("int-range-optimizations", onFunction,
            {F::RangeTests, F::RangeTests, F::RangeTests, F::Arithmetic,
             F::ScfFor, F::Branches, F::AffineApply, F::While, F::Launch})
          .assume(nullptr),
      Entry("remove-dead-values", onModule,
            {F::Calls, F::ScfFor, F::Branches, F::While, F::Cfg,
             F::CarriedValues, F::DeadCode})
          .option("canonicalize", "false", 30),
      Entry("inline", onModule, {F::Calls})
          .option("default-pipeline", "''|cse", 70)
          .option("max-iterations", "1|2", 20)
          .option("op-pipelines", "func.func(sccp)", 5)
          .option("inlining-threshold", "0|50|50|200|200", 10),
      Entry("fold-memref-alias-ops", onFunction,
            {F::Views, F::Views, F::Views, F::Vectors}),
      Entry("affine-fold-memref-alias-ops", onFunction, {F::Views}),
      Entry("affine-simplify-structures", onFunction,
            {F::AffineApply, F::AffineIf, F::MinMax, F::AffineNests,
             F::Division, F::ApplyChains}),
      Entry("affine-simplify-min-max", onFunction, {F::MinMax, F::TiledLoops}),
      Entry("resolve-shaped-type-result-dims", onFunction,
            {F::Dims, F::Tensors, F::TensorChains, F::DynamicShapes}),
      Entry("scf-for-loop-canonicalization", onFunction,
            {F::TiledLoops, F::TiledParallel, F::Tensors}),
      Entry("scf-for-loop-range-folding", onFunction, {F::ScaledLoops}),
      Entry("affine-scalrep", onFunction,
            {F::Forwarding, F::Forwarding, F::Forwarding, F::Kernels})
          .after({"affine-loop-fusion", "affine-loop-unroll"}),
      Entry("fold-memref-dim", onFunction, {F::Dims, F::DynamicShapes}).own(),
  };
}

static std::vector<PassEntry> getGpuMappingPasses() {
  // At least one loop is mapped.
  constexpr StringLiteral gpuDims =
      "1 gpu-thread-dims=0|1 gpu-thread-dims=0|1 gpu-thread-dims=0|0 "
      "gpu-thread-dims=1|2 gpu-thread-dims=0|0 gpu-thread-dims=2|3 "
      "gpu-thread-dims=0|0 gpu-thread-dims=3|1|2|1 gpu-thread-dims=2|2 "
      "gpu-thread-dims=2|3 gpu-thread-dims=3";
  return {
      Entry("convert-affine-for-to-gpu", onFunction, {F::IndependentNests})
          .assume(preconditions::mapsParallelNests)
          .option("gpu-block-dims", gpuDims, 85)
          .avoid({F::AffineFor, F::AffineNests, F::Fusable, F::Reductions,
                  F::MinMaxBounds, F::Launch, F::Barriers}),
      Entry("gpu-map-parallel-loops", onFunction, {F::ScfParallel})
          .option("mapping-policy", "outermost-first|innermost-first"),
      Entry("convert-parallel-loops-to-gpu", onFunction, {F::MappedParallel})
          .after({"gpu-map-parallel-loops"})
          .avoid({F::DynamicBounds, F::MinMaxBounds, F::EmptyThings}),
      // Runs the GPU mapping ops of a script that the case's module holds.
      Entry("transform-interpreter", onModule, {F::MappedForall, F::Scripted})
          .assume(preconditions::resizesLaunches)
          .flag("disable-expensive-checks", 70)
          .avoid({F::Forall, F::Tensors, F::Launch, F::Barriers, F::Steps,
                  F::DynamicBounds}),
      Entry("gpu-kernel-outlining", onModule, {F::Launch, F::Barriers})
          .assume(preconditions::keepsPrivateFunctions)
          .option("data-layout-str", "#dlti.dl_spec<>", 5)
          .after({"convert-parallel-loops-to-gpu",
                  "gpu-launch-sink-index-computations"}),
      Entry("gpu-launch-sink-index-computations", onFunction, {F::Launch}),
      Entry("gpu-eliminate-barriers", onFunction, {F::Barriers}),
      Entry("gpu-decompose-memrefs", onFunction, {F::Launch}),
      Entry("convert-affine-to-gpu-launch", onFunction, {F::IndependentNests})
          .option("gpu-block-dims", gpuDims, 85)
          .avoid({F::AffineFor, F::AffineNests, F::Fusable, F::Launch,
                  F::Barriers})
          .own(),
      Entry("gpu-map-forall", onFunction, {F::MappedForall})
          .assume(preconditions::distributesForalls)
          .own(),
  };
}

static std::vector<PassEntry> getLoopPasses() {
  return {
      Entry("affine-loop-fusion", onFunction,
            {F::Fusable, F::Kernels, F::Kernels, F::Regular})
          .option("mode", "greedy|producer|sibling", 40)
          .flag("maximal", 40)
          .option("compute-tolerance", "0|0.5|1|100", 40)
          .option("fast-mem-space", "1|2", 10)
          .option("local-buf-threshold", "1|64", 10)
          .avoid({F::SemiAffine, F::MinMaxBounds, F::EmptyThings, F::Steps}),
      Entry("affine-loop-tile", onFunction,
            {F::AffineNests, F::AffineNests, F::IndependentNests, F::AffineFor,
             F::Kernels})
          .option("tile-size", "1|2|2|3|4|5", 30)
          .option("tile-sizes", "2|3|2,2|2,3|3,2|1,2|4,1|2,2,2|3,1,2", 80)
          .option("cache-size", "0|1|1|1", 60)
          .flag("separate", 35),
      Entry("affine-loop-unroll", onFunction,
            {F::AffineFor, F::AffineNests, F::Reductions})
          .option("unroll-factor", "-1|-1|1|2|2|2|3|3|5", 85)
          .option("unroll-full-threshold", "1|2|4|8", 20)
          .option("unroll-num-reps", "2", 20)
          .flag("unroll-up-to-factor", 30)
          .flag("cleanup-unroll", 30),
      Entry("affine-loop-unroll-jam", onFunction,
            {F::AffineNests, F::IndependentNests, F::Reductions, F::AffineFor,
             F::Kernels, F::LeadingLoop})
          .option("unroll-jam-factor", "1|2|2|2|2|3|3", 90),
      Entry("affine-loop-coalescing", onFunction,
            {F::AffineNests, F::IndependentNests, F::Reductions, F::ScfFor})
          .after({"affine-loop-normalize"})
          .avoid({F::Offsets, F::Negatives, F::Steps, F::NarrowLoops}),
      Entry("affine-loop-normalize", onFunction,
            {F::AffineFor, F::AffineParallel, F::AffineNests, F::Steps,
             F::Offsets})
          .flag("promote-single-iter")
          .after({"affine-loop-tile"}),
      Entry("affine-loop-invariant-code-motion", onFunction,
            {F::Invariants, F::AffineFor}),
      Entry("affine-data-copy-generate", onFunction,
            {F::AffineNests, F::AffineFor, F::Fusable, F::IndependentNests,
             F::Kernels})
          .flag("generate-dma", 40)
          .option("slow-mem-space", "1|2", 4)
          .option("fast-mem-space", "0|2", 30)
          .option("fast-mem-capacity", "0|1|1|32", 25)
          .option("tag-mem-space", "2", 10)
          .option("min-dma-transfer", "1|16", 10)
          .flag("skip-non-unit-stride-loops", 20)
          .after({"affine-loop-tile"}),
      Entry("affine-pipeline-data-transfer", onFunction, {F::Dma}),
      Entry("affine-super-vectorize", onFunction,
            {F::IndependentNests, F::Reductions, F::AffineNests, F::Kernels,
             F::Regular})
          .assume(preconditions::reassociatesOnRequest)
          .option("virtual-vector-size",
                  "1|2|2|3|4|4|8|2 vectorize-reductions=true|"
                  "3 vectorize-reductions=true|4 vectorize-reductions=true|"
                  "2 test-fastest-varying=0|4 test-fastest-varying=1|2,2|2,4|"
                  "2,3 test-fastest-varying=1,0|2,2 test-fastest-varying=0,1|"
                  "2,2,2|2,1,2 test-fastest-varying=2,1,0",
                  100),
      Entry("loop-invariant-code-motion", onFunction,
            {F::Invariants, F::ScfFor, F::While}),
      Entry("scf-for-loop-peeling", onFunction,
            {F::TiledLoops, F::ScfFor, F::Steps})
          .flag("peel-front", 35)
          .option("skip-partial", "false", 40),
      Entry("scf-for-loop-specialization", onFunction, {F::TiledLoops})
          .avoid({F::CarriedValues}),
      Entry("scf-parallel-loop-fusion", onFunction, {F::SiblingParallel}),
      Entry("scf-parallel-loop-tiling", onFunction, {F::ScfParallel})
          .option("parallel-loop-tile-sizes", "1|2|3|4|2,2|1,3|3,2|2,1,2", 95)
          .flag("no-min-max-bounds"),
      Entry("scf-parallel-loop-specialization", onFunction, {F::TiledParallel})
          .after({"scf-parallel-loop-tiling"})
          .avoid({F::CarriedValues}),
  };
}

namespace {
struct Catalog {
  std::vector<PassEntry> passes;
  std::vector<std::string> unavailable;

  static const Catalog &get();
};
} // namespace

const Catalog &Catalog::get() {
  static const Catalog catalog = [] {
    std::vector<PassEntry> all;
    auto addTarget = [&](StringRef target, std::vector<PassEntry> passes) {
      for (PassEntry &pass : passes) {
        pass.target = target;
        all.push_back(std::move(pass));
      }
    };
    addTarget("conversion", getConversionPasses());
    addTarget("raising", getRaisingPasses());
    addTarget("folding", getFoldingPasses());
    addTarget("gpu-mapping", getGpuMappingPasses());
    addTarget("loops", getLoopPasses());
    std::vector<std::string> unavailable = removeUnavailable(all);
    Fuzzer::get().addPassesTo(all);
    return Catalog{std::move(all), std::move(unavailable)};
  }();
  return catalog;
}

ArrayRef<PassEntry> loopfuzz::getCatalog() { return Catalog::get().passes; }

ArrayRef<std::string> loopfuzz::getUnavailable() {
  return Catalog::get().unavailable;
}

const PassEntry *loopfuzz::findPass(StringRef name) {
  for (const PassEntry &pass : getCatalog())
    if (pass.name == name)
      return &pass;
  return nullptr;
}

std::vector<const PassEntry *> loopfuzz::getPassesOf(StringRef target) {
  std::vector<const PassEntry *> passes;
  for (const PassEntry &pass : getCatalog())
    if (pass.target == target)
      passes.push_back(&pass);
  return passes;
}
