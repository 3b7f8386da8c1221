#include "dialects/memref/Parts.h"

#include "dialects/Modules.h"

using namespace mlir;
using namespace loopfuzz;
using F = Feature;

static void addMemrefPasses(Fuzzer &fuzzer) {
  fuzzer.addPass(targets::conversion, "expand-strided-metadata", onFunction,
                 {F::Views, F::Views, F::Dims});
  fuzzer.addPass(targets::conversion, "memref-expand", onFunction,
                 {F::Reshape});
  fuzzer
      .addPass(targets::conversion, "expand-realloc", onFunction, {F::Realloc})
      .option("emit-deallocs", "false", 30);
  fuzzer.addPass(
      targets::conversion, "flatten-memref", onFunction,
      {F::PlainAccess, F::Buffers, F::Views, F::Vectors, F::Vectors});
  fuzzer.addPass(targets::conversion, "normalize-memrefs", onModule,
                 {F::Layouts});
  fuzzer
      .addPass(targets::conversion, "finalize-memref-to-llvm", onModule,
               {F::PlainAccess, F::Buffers, F::Views, F::Globals, F::Atomics,
                F::Dims, F::Reshape})
      .option("index-bitwidth", "32|64", 25)
      .flag("use-aligned-alloc", 30)
      .flag("use-generic-functions", 25)
      .after({"expand-strided-metadata"})
      .last();
  fuzzer.addPass(targets::folding, "fold-memref-alias-ops", onFunction,
                 {F::Views, F::Views, F::Views, F::Vectors});
  fuzzer.addPass(targets::folding, "resolve-shaped-type-result-dims",
                 onFunction,
                 {F::Dims, F::Tensors, F::TensorChains, F::DynamicShapes});
  fuzzer
      .addPass(targets::folding, "fold-memref-dim", onFunction,
               {F::Dims, F::DynamicShapes})
      .own();
}

void loopfuzz::addMemrefModule(Fuzzer &fuzzer) {
  fuzzer.preloadDialect("memref");
  interpreter::addMemrefMemoryOps(fuzzer.ops);
  interpreter::addMemrefViewOps(fuzzer.ops);
  addMemrefMemoryStatements(fuzzer);
  addMemrefViewStatements(fuzzer);
  addMemrefReductions(fuzzer);
  addMemrefPasses(fuzzer);
}
