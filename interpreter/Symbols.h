// The symbols of a module, paired with their twins in another by name.

#ifndef LOOPFUZZ_INTERPRETER_SYMBOLS_H
#define LOOPFUZZ_INTERPRETER_SYMBOLS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"

namespace loopfuzz::interpreter {

/// An op that stands directly in a module, or in a module nested in that.
struct Member {
  mlir::Operation *op;
  /// As "@kernels::@add".
  std::string path;
  /// The member with this path in the other module.
  mlir::Operation *twin = nullptr;
  bool isChanged = true;

  bool isPublic() const;
  /// Whether it is a function that the interpreter can run.
  bool hasCode() const;
  /// Whether it is neither a function nor a global buffer.
  bool isForeign() const;
};

using Members = llvm::SmallVector<Member, 4>;

/// Leaves out transform scripts, which are not part of the program.
Members listMembers(mlir::ModuleOp module);

void pairMembers(Members &before, Members &after);

/// The changed members, and those that use them, at any remove.
llvm::SmallPtrSet<mlir::Operation *, 4> findAffected(const Members &members);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_SYMBOLS_H
