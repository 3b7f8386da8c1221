// Contexts that know all of MLIR, and the way between IR and its text.

#ifndef LOOPFUZZ_IR_CONTEXT_H
#define LOOPFUZZ_IR_CONTEXT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Error.h"

namespace loopfuzz {

using Module = mlir::OwningOpRef<mlir::ModuleOp>;

/// Every dialect of stock mlir-opt. The first call registers every pass too.
mlir::DialectRegistry &getRegistry();

/// Those that the generator writes.
llvm::ArrayRef<llvm::StringRef> getCommonDialects();
void addCommonDialect(llvm::StringRef name);

/// A context without threads that loads dialects when they are named, as that
/// of mlir-opt does. It prints no diagnostic.
std::unique_ptr<mlir::MLIRContext> makeBareContext();

/// The same, with the common dialects loaded.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// Keeps the first error that is emitted while it lives.
class FirstError : mlir::ScopedDiagnosticHandler {
public:
  explicit FirstError(mlir::MLIRContext *context);
  const std::string &getMessage() const { return message; }
  /// With "line N: " in front, if the error has a line.
  std::string getLocatedMessage() const;

private:
  std::string message;
  unsigned line = 0;
};

/// Parses and verifies, as mlir-opt does.
llvm::Expected<Module> parseExactly(llvm::StringRef ir,
                                    mlir::MLIRContext &context);

/// The same, for text that another version of MLIR may have written.
llvm::Expected<Module> parseModule(llvm::StringRef ir,
                                   mlir::MLIRContext &context);

/// Prints a module that is known to be valid.
std::string printModule(mlir::ModuleOp module);

/// The size that findings report: ops without the module and terminators.
unsigned countOps(mlir::ModuleOp module);

} // namespace loopfuzz

#endif // LOOPFUZZ_IR_CONTEXT_H
