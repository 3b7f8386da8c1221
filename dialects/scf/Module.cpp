#include "dialects/scf/Parts.h"

#include "dialects/Modules.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace loopfuzz;
using F = Feature;

namespace {
/// Only a test pass of MLIR applies these patterns; this one takes its name, so
/// that cases also run on stock mlir-opt.
struct UpliftWhilePass : PassWrapper<UpliftWhilePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(UpliftWhilePass)

  StringRef getArgument() const override {
    return "test-scf-uplift-while-to-for";
  }
  StringRef getDescription() const override {
    return "Turn counting scf.while loops into scf.for";
  }
  void runOnOperation() override {
    RewritePatternSet uplifts(&getContext());
    scf::populateUpliftWhileToForPatterns(uplifts);
    if (failed(applyPatternsGreedily(getOperation(), std::move(uplifts))))
      signalPassFailure();
  }
};
} // namespace

static void addScfPasses(Fuzzer &fuzzer) {
  PassRegistration<UpliftWhilePass>();
  fuzzer
      .addPass(targets::conversion, "convert-scf-to-cf", onFunction,
               {F::ScfFor, F::Branches, F::While, F::ScfParallel, F::Forall})
      .option("allow-pattern-rollback", "false", 25)
      .after({"lower-affine"})
      .avoid({F::AffineFor, F::AffineIf, F::AffineParallel, F::Tensors});
  fuzzer
      .addPass(targets::conversion, "scf-for-to-while", onFunction,
               {F::ScfFor, F::CarriedValues})
      .after({"lower-affine"});
  fuzzer.addPass(targets::conversion, "scf-forall-to-for", onFunction,
                 {F::Forall});
  fuzzer.addPass(targets::conversion, "scf-forall-to-parallel", onFunction,
                 {F::Forall});
  fuzzer
      .addPass(targets::conversion, "scf-parallel-for-to-nested-fors",
               onFunction, {F::ScfParallel})
      .after({"scf-forall-to-parallel"});
  fuzzer
      .addPass(targets::raising, "test-scf-uplift-while-to-for", onFunction,
               {F::CountingWhile, F::CountingWhile, F::CountingWhile, F::While})
      .after({"scf-for-to-while"});
  fuzzer.addPass(targets::folding, "scf-for-loop-canonicalization", onFunction,
                 {F::TiledLoops, F::TiledParallel, F::Tensors});
  fuzzer.addPass(targets::folding, "scf-for-loop-range-folding", onFunction,
                 {F::ScaledLoops});
  fuzzer
      .addPass(targets::loops, "scf-for-loop-peeling", onFunction,
               {F::TiledLoops, F::ScfFor, F::Steps})
      .flag("peel-front", 35)
      .option("skip-partial", "false", 40);
  fuzzer
      .addPass(targets::loops, "scf-for-loop-specialization", onFunction,
               {F::TiledLoops})
      .avoid({F::CarriedValues});
  fuzzer.addPass(targets::loops, "scf-parallel-loop-fusion", onFunction,
                 {F::SiblingParallel});
  fuzzer
      .addPass(targets::loops, "scf-parallel-loop-tiling", onFunction,
               {F::ScfParallel})
      .option("parallel-loop-tile-sizes", "1|2|3|4|2,2|1,3|3,2|2,1,2", 95)
      .flag("no-min-max-bounds");
  fuzzer
      .addPass(targets::loops, "scf-parallel-loop-specialization", onFunction,
               {F::TiledParallel})
      .after({"scf-parallel-loop-tiling"})
      .avoid({F::CarriedValues});
}

void loopfuzz::addScfModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("scf");
  interpreter::addScfOps(fuzzer.ops);
  addScfBranchStatements(fuzzer);
  addScfLoopStatements(fuzzer);
  addScfReductions(fuzzer);
  addScfPasses(fuzzer);
}
