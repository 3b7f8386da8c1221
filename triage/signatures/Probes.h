// Experiments that tell how a miscompile goes wrong. Each edits copies of the
// input and of the pass's output, and has the interpreter compare them again.
// The pass does not run, so an edit cannot change what it does.

#ifndef LOOPFUZZ_TRIAGE_SIGNATURES_PROBES_H
#define LOOPFUZZ_TRIAGE_SIGNATURES_PROBES_H

#include "interpreter/Refinement.h"
#include "ir/Pipeline.h"
#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// With what the pass may assume about `input`.
Comparison::Result compareAgain(mlir::ModuleOp input, const PassCall &call,
                                mlir::ModuleOp output, Effort effort);

/// The name of a kind of loop, if the two differ only in runs where such a loop
/// of the input has no iteration. Else nothing.
llvm::StringRef findLoopThatMustBeEmpty(mlir::ModuleOp input,
                                        const PassCall &call,
                                        mlir::ModuleOp output, Effort effort);

/// The name of an op that MLIR calls speculatable, if the pass has moved it out
/// of a region to where its behaviour is undefined. Else nothing.
llvm::StringRef findSpeculatedOp(mlir::ModuleOp input, const PassCall &call,
                                 mlir::ModuleOp output);

/// Whether the two differ in how often they store to some element.
bool runsOtherStores(mlir::ModuleOp input, const PassCall &call,
                     mlir::ModuleOp output);

} // namespace loopfuzz

#endif // LOOPFUZZ_TRIAGE_SIGNATURES_PROBES_H
