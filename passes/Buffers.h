// Which memory an op touches, and which memrefs may share it.

#ifndef LOOPFUZZ_PASSES_BUFFERS_H
#define LOOPFUZZ_PASSES_BUFFERS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace loopfuzz {

/// An op's read or write. The memref is null if any memory may be meant.
struct MemoryUse {
  mlir::Operation *op;
  mlir::Value memref;
  bool writes;
};

/// Appends the uses of `op` itself, without those of the ops in its regions.
/// Fails if its effects are unknown.
mlir::LogicalResult getMemoryUses(mlir::Operation *op,
                                  llvm::SmallVectorImpl<MemoryUse> &uses);

/// What a memref is a view of.
struct Buffer {
  enum Kind { Allocation, Argument, Global, ConstantGlobal, Unknown };
  Kind kind = Unknown;
  /// The same for all views of one buffer.
  mlir::Value root;
  /// The same for memrefs whose subscripts mean the same elements.
  mlir::Value view;
  /// Distinct subscripts mean distinct elements.
  bool isInjective = false;
};

/// The buffers of one function. Its arguments are taken not to overlap.
class Buffers {
public:
  explicit Buffers(mlir::func::FuncOp function);
  Buffer lookup(mlir::Value memref);

private:
  Buffer describeRoot(mlir::Value memref);

  mlir::func::FuncOp function;
  llvm::DenseMap<mlir::Value, Buffer> buffers;
  llvm::DenseMap<mlir::Attribute, Buffer> globals;
};

/// Finds uses of different roots that may overlap, at least one a write.
class OverlapFinder {
public:
  /// Returns the op of an earlier use that conflicts with this one, or null.
  mlir::Operation *add(const MemoryUse &use, const Buffer &buffer);

private:
  /// Up to two uses with different roots for each kind, read and written.
  llvm::SmallVector<std::pair<mlir::Value, mlir::Operation *>, 2>
      examples[Buffer::Unknown + 1][2];
};

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_BUFFERS_H
