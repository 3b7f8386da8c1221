#include "dialects/affine/Parts.h"

#include "dialects/Modules.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace loopfuzz;
using F = Feature;

/// `affine-parallelize` and `affine-super-vectorize`. Their options
/// `parallel-reductions` and `vectorize-reductions`, in the affine dialect's
/// Passes.td, opt in to reassociation.
static void reassociatesOnRequest(ModuleOp input, const PassCall &call,
                                  Assumptions &assumptions) {
  keepsPrivateFunctions(input, call, assumptions);
  for (StringRef option : {"parallel-reductions", "vectorize-reductions"}) {
    StringRef value = call.getOption(option).value_or("0");
    if (value != "0" && !value.equals_insensitive("false"))
      assumptions.reassociatesFloats = true;
  }
}

/// The product of the numbers among the options, which are factors, repeat
/// counts and vector sizes as far as anyone can tell.
static double getGrowthFactor(const PassCall &call) {
  double factor = 1;
  for (StringRef option : call.options)
    for (StringRef value : llvm::split(option.split('=').second, ','))
      if (double number; !value.getAsDouble(number))
        factor *= std::max(1.0, number);
  return factor;
}

static double countUnrolledCopies(Operation *op, const PassCall &call) {
  auto loop = dyn_cast<affine::AffineForOp>(op);
  if (!loop)
    return 1;
  double copies = std::max(4.0, getGrowthFactor(call));
  if (call.getOption("unroll-factor") != "-1")
    return copies;
  // A full unroll makes as many copies as the constants in the bounds say.
  for (AffineMap bound : {loop.getLowerBoundMap(), loop.getUpperBoundMap()})
    for (AffineExpr result : bound.getResults())
      result.walk([&](AffineExpr part) {
        if (auto constant = dyn_cast<AffineConstantExpr>(part))
          copies += std::abs(static_cast<double>(constant.getValue()));
      });
  for (Value operand : loop.getControlOperands())
    if (std::optional<int64_t> constant = getConstantIntValue(operand))
      copies += std::abs(static_cast<double>(*constant));
  return copies;
}

static WantedSize getTiledSize(const PassCall &call) {
  return {.isLarge = call.getOption("cache-size") == "1" &&
                     !call.getOption("tile-size") &&
                     !call.getOption("tile-sizes")};
}

static WantedSize getCopiedSize(const PassCall &call) {
  return {.isLarge = call.getOption("fast-mem-capacity") == "1"};
}

static WantedSize getVectorizedSize(const PassCall &call) {
  std::optional<StringRef> sizes = call.getOption("virtual-vector-size");
  return {.nestDepth = sizes ? unsigned(sizes->count(',')) + 1 : 0};
}

static void addConversionPasses(Fuzzer &fuzzer) {
  fuzzer
      .addPass(targets::conversion, "lower-affine", onFunction,
               {F::AffineFor, F::AffineIf, F::AffineParallel, F::AffineApply,
                F::MinMax, F::IndexOps, F::AffineNests, F::Dma, F::Division})
      .after({"affine-parallelize", "affine-loop-tile"});
  fuzzer
      .addPass(targets::conversion, "affine-expand-index-ops", onFunction,
               {F::IndexOps})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::conversion, "affine-expand-index-ops-as-affine",
               onFunction, {F::IndexOps})
      .onAffineAccesses();
}

static void addRaisingPasses(Fuzzer &fuzzer) {
  fuzzer
      .addPass(targets::raising, "affine-raise-from-memref", onFunction,
               {F::Raisable})
      .after({"lower-affine"})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::raising, "affine-parallelize", onFunction,
               {F::AffineNests, F::IndependentNests, F::Reductions,
                F::AffineFor, F::Kernels})
      .assume(reassociatesOnRequest)
      .option("max-nested", "1|2|3", 25)
      .flag("parallel-reductions")
      .onAffineAccesses();
  fuzzer
      .addPass(targets::raising, "affine-cfg", onFunction,
               {F::Raisable, F::ScfFor, F::ScfParallel, F::PlainAccess})
      .after({"lower-affine"})
      .own()
      .raising()
      .onAffineAccesses();
}

static void addFoldingPasses(Fuzzer &fuzzer) {
  fuzzer
      .addPass(targets::folding, "affine-fold-memref-alias-ops", onFunction,
               {F::Views})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::folding, "affine-simplify-structures", onFunction,
               {F::AffineApply, F::AffineIf, F::MinMax, F::AffineNests,
                F::Division, F::ApplyChains})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::folding, "affine-simplify-min-max", onFunction,
               {F::MinMax, F::TiledLoops})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::folding, "affine-scalrep", onFunction,
               {F::Forwarding, F::Forwarding, F::Forwarding, F::Kernels})
      .after({"affine-loop-fusion", "affine-loop-unroll"})
      .onAffineAccesses();
}

static void addLoopPasses(Fuzzer &fuzzer) {
  fuzzer
      .addPass(targets::loops, "affine-loop-fusion", onFunction,
               {F::Fusable, F::Kernels, F::Kernels, F::Regular})
      .option("mode", "greedy|producer|sibling", 40)
      .flag("maximal", 40)
      .option("compute-tolerance", "0|0.5|1|100", 40)
      .option("fast-mem-space", "1|2", 10)
      .option("local-buf-threshold", "1|64", 10)
      .avoid({F::SemiAffine, F::MinMaxBounds, F::EmptyThings, F::Steps})
      .onAffineAccesses()
      .allocatingIn("fast-mem-space");
  fuzzer
      .addPass(targets::loops, "affine-loop-tile", onFunction,
               {F::AffineNests, F::AffineNests, F::IndependentNests,
                F::AffineFor, F::Kernels})
      .option("tile-size", "1|2|2|3|4|5", 30)
      .option("tile-sizes", "2|3|2,2|2,3|3,2|1,2|4,1|2,2,2|3,1,2", 80)
      .option("cache-size", "0|1|1|1", 60)
      .flag("separate", 35)
      .onAffineAccesses()
      .sizedBy(getTiledSize);
  fuzzer
      .addPass(targets::loops, "affine-loop-unroll", onFunction,
               {F::AffineFor, F::AffineNests, F::Reductions})
      .option("unroll-factor", "-1|-1|1|2|2|2|3|3|5", 85)
      .option("unroll-full-threshold", "1|2|4|8", 20)
      .option("unroll-num-reps", "2", 20)
      .flag("unroll-up-to-factor", 30)
      .flag("cleanup-unroll", 30)
      .onAffineAccesses()
      .copying(countUnrolledCopies);
  fuzzer
      .addPass(targets::loops, "affine-loop-unroll-jam", onFunction,
               {F::AffineNests, F::IndependentNests, F::Reductions,
                F::AffineFor, F::Kernels, F::LeadingLoop})
      .option("unroll-jam-factor", "1|2|2|2|2|3|3", 90)
      .onAffineAccesses()
      .copying(countUnrolledCopies);
  fuzzer
      .addPass(targets::loops, "affine-loop-coalescing", onFunction,
               {F::AffineNests, F::IndependentNests, F::Reductions, F::ScfFor})
      .after({"affine-loop-normalize"})
      .avoid({F::Offsets, F::Negatives, F::Steps, F::NarrowLoops})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::loops, "affine-loop-normalize", onFunction,
               {F::AffineFor, F::AffineParallel, F::AffineNests, F::Steps,
                F::Offsets})
      .flag("promote-single-iter")
      .after({"affine-loop-tile"})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::loops, "affine-loop-invariant-code-motion", onFunction,
               {F::Invariants, F::AffineFor})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::loops, "affine-data-copy-generate", onFunction,
               {F::AffineNests, F::AffineFor, F::Fusable, F::IndependentNests,
                F::Kernels})
      .flag("generate-dma", 40)
      .option("slow-mem-space", "1|2", 4)
      .option("fast-mem-space", "0|2", 30)
      .option("fast-mem-capacity", "0|1|1|32", 25)
      .option("tag-mem-space", "2", 10)
      .option("min-dma-transfer", "1|16", 10)
      .flag("skip-non-unit-stride-loops", 20)
      .after({"affine-loop-tile"})
      .onAffineAccesses()
      .sizedBy(getCopiedSize)
      .allocatingIn("fast-mem-space");
  fuzzer
      .addPass(targets::loops, "affine-pipeline-data-transfer", onFunction,
               {F::Dma})
      .onAffineAccesses();
  fuzzer
      .addPass(targets::loops, "affine-super-vectorize", onFunction,
               {F::IndependentNests, F::Reductions, F::AffineNests, F::Kernels,
                F::Regular})
      .assume(reassociatesOnRequest)
      .option("virtual-vector-size",
              "1|2|2|3|4|4|8|2 vectorize-reductions=true|"
              "3 vectorize-reductions=true|4 vectorize-reductions=true|"
              "2 test-fastest-varying=0|4 test-fastest-varying=1|2,2|2,4|"
              "2,3 test-fastest-varying=1,0|2,2 test-fastest-varying=0,1|"
              "2,2,2|2,1,2 test-fastest-varying=2,1,0",
              100)
      .onAffineAccesses()
      .sizedBy(getVectorizedSize);
}

void loopfuzz::addAffineModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("affine");
  interpreter::addAffineIndexOps(fuzzer.ops);
  interpreter::addAffineControlOps(fuzzer.ops);
  interpreter::addAffineMemoryOps(fuzzer.ops);
  addAffineLoopStatements(fuzzer);
  addAffineIndexStatements(fuzzer);
  addAffineIdentityStatements(fuzzer);
  addAffineMapReductions(fuzzer);
  addAffineReductions(fuzzer);
  addAffineAvoidedFaults(fuzzer);
  addConversionPasses(fuzzer);
  addRaisingPasses(fuzzer);
  addFoldingPasses(fuzzer);
  addLoopPasses(fuzzer);
}
