// Rewrites affine accesses as memref accesses that compute the same indices.

#ifndef LOOPFUZZ_HARNESS_ORACLES_DISGUISE_H
#define LOOPFUZZ_HARNESS_ORACLES_DISGUISE_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// One result of an access's map, to be computed in front of the access.
struct Subscript {
  mlir::ImplicitLocOpBuilder &builder;
  mlir::AffineExpr expression;
  mlir::ValueRange dimensions, symbols;
  mlir::Value memref;
  unsigned position;
};

struct Disguise {
  llvm::StringRef name;
  mlir::Value (*compute)(const Subscript &subscript);
};

llvm::ArrayRef<Disguise> getDisguises();

/// Returns whether the module had an access to disguise.
bool disguiseAccesses(mlir::ModuleOp module, const Disguise &disguise);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_ORACLES_DISGUISE_H
