// The passes that work on any dialect, and the part of MLIR that all share.

#include "dialects/builtin/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;
using F = Feature;

/// Their descriptions, in Passes.td, say that this is what they are for.
static void hidesPublicFunctions(ModuleOp, const PassCall &,
                                 Assumptions &assumptions) {
  assumptions.hidesPublicFunctions = true;
}

static void addGeneralPasses(Fuzzer &fuzzer) {
  fuzzer.addPass(targets::raising, "mem2reg", onFunction, {F::Slots})
      .option("region-simplify", "false", 30)
      .after({"sroa"});
  fuzzer.addPass(targets::raising, "sroa", onFunction,
                 {F::Slots, F::ArraySlots});
  fuzzer.addPass(targets::folding, "canonicalize", onModule, {})
      .assume(keepsPrivateFunctions)
      .option("top-down", "false", 30)
      .option("region-simplify", "disabled|normal|aggressive|aggressive")
      .option("max-iterations", "1|2", 10)
      .option("max-num-rewrites", "1|3|10", 5)
      .foldingAll();
  fuzzer.addPass(targets::folding, "cse", onFunction,
                 {F::Redundancy, F::Forwarding});
  fuzzer.addPass(targets::folding, "sccp", onModule,
                 {F::Arithmetic, F::Branches, F::Cfg, F::Calls, F::ScfFor,
                  F::While, F::AffineFor, F::VectorChains, F::CarriedValues});
  fuzzer
      .addPass(targets::folding, "remove-dead-values", onModule,
               {F::Calls, F::ScfFor, F::Branches, F::While, F::Cfg,
                F::CarriedValues, F::DeadCode})
      .option("canonicalize", "false", 30);
  fuzzer.addPass(targets::folding, "inline", onModule, {F::Calls})
      .option("default-pipeline", "''|cse", 70)
      .option("max-iterations", "1|2", 20)
      .option("op-pipelines", "func.func(sccp)", 5)
      .option("inlining-threshold", "0|50|50|200|200", 10);
  fuzzer.addPass(targets::loops, "loop-invariant-code-motion", onFunction,
                 {F::Invariants, F::ScfFor, F::While});
  for (StringRef name : {"symbol-privatize", "duplicate-function-elimination"})
    fuzzer.describePass(name).assume(hidesPublicFunctions);
}

void loopfuzz::addBuiltinModule(Fuzzer &fuzzer) {
  addBuiltinStatements(fuzzer);
  fuzzer.ops.acceptAttributes(
      "*", "alignment arg_attrs no_inline nontemporal operandSegmentSizes "
           "res_attrs sym_name sym_visibility");
  addGeneralPasses(fuzzer);
}
