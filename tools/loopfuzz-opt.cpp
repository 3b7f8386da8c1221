// mlir-opt on the instrumented MLIR, with the fixed passes.

#include "harness/Context.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "tools/Program.h"

int loopfuzz::runOptTool(int argc, char **argv) {
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "loopfuzz's optimizer driver\n", loopfuzz::getRegistry()));
}
