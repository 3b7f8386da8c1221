// A reduction only says what could go. It offers each possible edit to a
// Chooser, in an order that depends on the IR alone, and makes those that are
// taken. The driver does the search, and throws away results that are invalid.

#ifndef LOOPFUZZ_MINIMIZER_REDUCTION_H
#define LOOPFUZZ_MINIMIZER_REDUCTION_H

#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// Takes the offers in [begin, end).
class Chooser {
public:
  Chooser(unsigned begin, unsigned end) : begin(begin), end(end) {}

  bool take() {
    unsigned offer = offers++;
    return offer >= begin && offer < end;
  }
  unsigned getOffers() const { return offers; }

private:
  unsigned begin, end, offers = 0;
};

void removeSymbols(mlir::ModuleOp module, Chooser &chooser);
/// The results of the ops become arguments of the function.
void removeOps(mlir::ModuleOp module, Chooser &chooser);
/// The results of the ops become small constants.
void replaceOpsByConstants(mlir::ModuleOp module, Chooser &chooser);
/// The results of the ops become their own operands.
void bypassOps(mlir::ModuleOp module, Chooser &chooser);
void unwrapRegions(mlir::ModuleOp module, Chooser &chooser);
void removeBranches(mlir::ModuleOp module, Chooser &chooser);
void removeBlocks(mlir::ModuleOp module, Chooser &chooser);
void removeResults(mlir::ModuleOp module, Chooser &chooser);
void shrinkSignatures(mlir::ModuleOp module, Chooser &chooser);
void returnEarlierValues(mlir::ModuleOp module, Chooser &chooser);
void simplifyAccesses(mlir::ModuleOp module, Chooser &chooser);
/// Ops that are there for their effects become the plainest op that has one.
void replaceEffectsByStores(mlir::ModuleOp module, Chooser &chooser);
void removeDimensions(mlir::ModuleOp module, Chooser &chooser);
void simplifyOperands(mlir::ModuleOp module, Chooser &chooser);
void simplifyMaps(mlir::ModuleOp module, Chooser &chooser);
void simplifyAttributes(mlir::ModuleOp module, Chooser &chooser);
void simplifyTypes(mlir::ModuleOp module, Chooser &chooser);

} // namespace loopfuzz

#endif // LOOPFUZZ_MINIMIZER_REDUCTION_H
