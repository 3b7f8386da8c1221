// Writes the MLIR that makes arguments, stands in for external functions and
// prints values. It needs no library but libc.

#ifndef LOOPFUZZ_STANDALONE_DRIVER_H
#define LOOPFUZZ_STANDALONE_DRIVER_H

#include "interpreter/Execution.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace loopfuzz {

class Driver {
public:
  explicit Driver(llvm::StringRef prefix) : prefix(prefix) {}

  /// The functions that all drivers print with.
  static const char *const printers;
  /// Whether a value of the type can be made and printed.
  static bool canHandle(mlir::Type type);

  /// Returns the name of the SSA value. A buffer that is `onHeap` can be freed.
  std::string makeArgument(mlir::Type type, interpreter::Val value,
                           bool onHeap);
  /// Starts a line of output.
  void printLabel(const llvm::Twine &label);
  void printValue(mlir::Type type, const std::string &value);
  /// Gives an external function the body that the interpreter imagines.
  void defineExternal(mlir::func::FuncOp declaration, llvm::StringRef name);

  /// Adds an op with one result, and returns the result's name.
  std::string addValue(const std::string &op);
  void addLine(const std::string &line);
  void open(const std::string &line);
  void close();

  std::string str() const { return data + code; }

private:
  std::string addConstant(mlir::Type type, int64_t value);
  std::string addBuffer(mlir::MemRefType type, const interpreter::View &view,
                        bool onHeap);
  /// `visit` gets the element's subscripts, as in `%m[%i, %j] : type`.
  void forEachElement(mlir::ShapedType type, const std::string &value,
                      llvm::function_ref<void(const std::string &)> visit);
  void printScalar(mlir::Type type, std::string value);
  std::string makeSymbol(llvm::StringRef stem);

  llvm::StringRef prefix;
  std::string data, code;
  unsigned numNames = 0, indent = 0;
};

/// The text of a symbol reference.
std::string printSymbol(mlir::StringAttr name);

} // namespace loopfuzz

#endif // LOOPFUZZ_STANDALONE_DRIVER_H
