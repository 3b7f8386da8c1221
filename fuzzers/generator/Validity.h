#ifndef LOOPFUZZ_FUZZERS_GENERATOR_VALIDITY_H
#define LOOPFUZZ_FUZZERS_GENERATOR_VALIDITY_H

#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// Valid IR that the generator does not write, because MLIR cannot verify it or
/// cannot parse what it prints of it. Looking for that is much cheaper than
/// parsing.
struct AvoidedFault {
  /// The name of the fault's regression.
  llvm::StringRef regression;
  /// The first version of MLIR on which that passes, and so the first on which
  /// such IR is written; 0 if there is none.
  unsigned fixedIn;
  bool (*isMetBy)(mlir::Operation *op);

  bool isFixed() const;
};

void addAvoidedFault(AvoidedFault fault);
llvm::ArrayRef<AvoidedFault> getAvoidedFaults();

/// Whether it prints as `%name#number`, which several of MLIR's parsers get
/// wrong.
bool printsWithNumber(mlir::Value value);

/// Whether the module verifies, and meets no fault that this MLIR has.
bool isValidAndPrintable(mlir::ModuleOp module);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_VALIDITY_H
