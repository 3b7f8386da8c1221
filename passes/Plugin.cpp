// The entry point for `mlir-opt --load-pass-plugin`.

#include "passes/Passes.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "LoopfuzzPasses", LLVM_VERSION_STRING,
          loopfuzz::registerLoopfuzzPasses};
}
