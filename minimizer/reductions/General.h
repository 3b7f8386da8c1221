// The reductions that work on any dialect.

#ifndef LOOPFUZZ_MINIMIZER_REDUCTIONS_GENERAL_H
#define LOOPFUZZ_MINIMIZER_REDUCTIONS_GENERAL_H

#include "minimizer/reductions/Reduction.h"

namespace loopfuzz {

void removeSymbols(mlir::ModuleOp module, Chooser &chooser);
/// The results of the ops become arguments of the function.
void removeOps(mlir::ModuleOp module, Chooser &chooser);
/// The results of the ops become small constants.
void replaceOpsByConstants(mlir::ModuleOp module, Chooser &chooser);
/// The results of the ops become their own operands.
void bypassOps(mlir::ModuleOp module, Chooser &chooser);
void unwrapRegions(mlir::ModuleOp module, Chooser &chooser);
void simplifyOperands(mlir::ModuleOp module, Chooser &chooser);
void simplifyAttributes(mlir::ModuleOp module, Chooser &chooser);
void simplifyTypes(mlir::ModuleOp module, Chooser &chooser);

} // namespace loopfuzz

#endif // LOOPFUZZ_MINIMIZER_REDUCTIONS_GENERAL_H
