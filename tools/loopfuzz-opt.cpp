// mlir-opt on the instrumented MLIR, with the fixed passes.

#include "catalog/Catalog.h"
#include "harness/runner/PassRunner.h"
#include "tools/Program.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

// Linked in where MLIR was built with its tests; it installs no header.
namespace test {
[[gnu::weak]] void registerTestDialect(mlir::DialectRegistry &registry);
} // namespace test

int loopfuzz::runOptTool(int argc, char **argv) {
  // LLVM's own lines speak of the packaged libraries.
  llvm::cl::AddExtraVersionPrinter([](llvm::raw_ostream &os) {
    if (isInstrumented({getFoldingPass().name.str()}))
      os << "  loopfuzz's passes are built with assertions and sanitizers.\n";
  });
  // The gate runs MLIR's lit tests on this program, and many use that dialect.
  if (test::registerTestDialect)
    test::registerTestDialect(getRegistry());
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "loopfuzz's optimizer driver\n", loopfuzz::getRegistry()));
}
