// What each op means. The dialects' modules and a user's fuzzer fill the table.

#ifndef LOOPFUZZ_INTERPRETER_OPTABLE_H
#define LOOPFUZZ_INTERPRETER_OPTABLE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringSet.h"

namespace loopfuzz::interpreter {

class Decoder;
struct ScalarOp;

/// Reads an op, and emits the code that runs it.
using Handler = void (*)(Decoder &, mlir::Operation *);

/// A list of names is one string, with spaces between them.
class OpTable {
public:
  static OpTable &get();

  /// The handler of the op with this name.
  Handler &operator[](llvm::StringRef name) { return byName[name]; }

  /// For each op that has the interface, and no handler of its own.
  template <typename Interface>
  void addInterface(Handler handler) {
    byInterface.emplace_back(
        [](mlir::Operation *op) { return mlir::isa<Interface>(op); }, handler);
  }

  /// An elementwise op. Its kernel then serves vectors, tensors and poison too.
  void addKernel(llvm::StringRef name, const ScalarOp &kernel);

  /// Terminators that leave their region with their operands.
  void addYields(llvm::StringRef names);
  /// Ops that have no effect on what a program computes.
  void addIgnored(llvm::StringRef names);

  /// A new version of MLIR can give an old op a flag that changes its meaning.
  /// So an op is `unchecked` if it has an attribute that is not accepted here
  /// as one that its handler reads, or that cannot change a result. `*` stands
  /// for all ops.
  void acceptAttributes(llvm::StringRef ops, llvm::StringRef attributes);

  /// Null if the interpreter does not know the op.
  Handler findHandler(mlir::Operation *op) const;
  /// Null if the op is not elementwise.
  const ScalarOp *findKernel(llvm::StringRef name) const;
  bool acceptsAttribute(mlir::Operation *op, llvm::StringRef attribute) const;

private:
  llvm::StringMap<Handler> byName;
  std::vector<std::pair<bool (*)(mlir::Operation *), Handler>> byInterface;
  llvm::StringMap<std::shared_ptr<const ScalarOp>> kernels;
  llvm::StringMap<llvm::StringSet<>> opsOfAttribute;
};

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_OPTABLE_H
