// A statement is a few ops that can stand anywhere in a function. Each kind is
// one small function here, and one row of the table in Statements.cpp. One that
// finds nothing to work with adds nothing.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_STATEMENTS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_STATEMENTS_H

#include "fuzzers/generator/ProgramBuilder.h"

namespace loopfuzz {

/// A statement of any kind that the case has.
void emitStatement(ProgramBuilder &b);
/// A statement of a kind that the case's pass needs.
void emitNeededStatement(ProgramBuilder &b);
/// A few statements, fewer as the budget of ops runs out.
void emitBody(ProgramBuilder &b);
/// A body for a region without arguments, and what it yields for `previous`.
Values emitBranch(ProgramBuilder &b, mlir::ValueRange previous);

// ValueStatements.cpp
void emitArithmetic(ProgramBuilder &b);
void emitRangeTest(ProgramBuilder &b);
void emitCopyOfOp(ProgramBuilder &b);
void emitApply(ProgramBuilder &b);
void emitMinMax(ProgramBuilder &b);
void emitDelinearize(ProgramBuilder &b);
void emitLinearize(ProgramBuilder &b);

// AlgebraStatements.cpp
void emitIdentity(ProgramBuilder &b);
void emitRangeArithmetic(ProgramBuilder &b);
void emitIndexArithmetic(ProgramBuilder &b);

// BranchStatements.cpp
void emitIf(ProgramBuilder &b);
void emitAdjacentIfs(ProgramBuilder &b);
void emitThinIfs(ProgramBuilder &b);
void emitDoWhile(ProgramBuilder &b);
void emitGuardedFault(ProgramBuilder &b);
/// An access just outside `buffer`, in code that never runs.
void emitGuardedStray(ProgramBuilder &b, mlir::Value buffer);
/// A condition that never holds, though few passes can tell.
mlir::Value makeNever(ProgramBuilder &b);
/// Each body gives what its branch yields. Returns the results.
Values buildIf(ProgramBuilder &b, mlir::Value test, mlir::TypeRange types,
               llvm::function_ref<Values()> thenBody,
               llvm::function_ref<Values()> elseBody);

// KernelStatements.cpp
void emitKernels(ProgramBuilder &b);
void emitParallelKernels(ProgramBuilder &b);

// TransferStatements.cpp
void emitVectorAccess(ProgramBuilder &b);

// VectorStatements.cpp
using Shape = mlir::SmallVector<int64_t>;
void emitVectorChain(ProgramBuilder &b);
mlir::Value makeMask(ProgramBuilder &b, mlir::VectorType type);
/// Returns the vector, or extracts some of its lanes.
void observeVector(ProgramBuilder &b, mlir::Value lanes);
Shape pickSmallShape(ProgramBuilder &b);
/// One to three sizes whose product is `count`.
Shape factorize(ProgramBuilder &b, int64_t count);
/// A scalar for each element.
Values pickScalars(ProgramBuilder &b, mlir::ShapedType type);

// TensorStatements.cpp
void emitTensorLoop(ProgramBuilder &b);
void emitTensorShapes(ProgramBuilder &b);
void emitTensorChain(ProgramBuilder &b);

// AffineStatements.cpp
void emitAffineFor(ProgramBuilder &b);
void emitAffineIf(ProgramBuilder &b);
void emitAffineParallel(ProgramBuilder &b);
void emitStencilNest(ProgramBuilder &b);
void emitImperfectNest(ProgramBuilder &b);
void emitPartlyCarryingNest(ProgramBuilder &b);
void emitIndependentNest(ProgramBuilder &b);
void emitProducerAndConsumers(ProgramBuilder &b);
void emitSiblingNests(ProgramBuilder &b);
void emitReductionNest(ProgramBuilder &b);
void emitLoopWithInvariants(ProgramBuilder &b);
void emitDisguisedNest(ProgramBuilder &b);
void emitDmaLoop(ProgramBuilder &b);

// ScfStatements.cpp
void emitScfFor(ProgramBuilder &b);
void emitScaledLoop(ProgramBuilder &b);
void emitTiledLoop(ProgramBuilder &b);
void emitTiledParallel(ProgramBuilder &b);
void emitSwitch(ProgramBuilder &b);
void emitScope(ProgramBuilder &b);
void emitWhile(ProgramBuilder &b);
void emitCountingWhile(ProgramBuilder &b);
void emitScfParallel(ProgramBuilder &b);
void emitSiblingParallel(ProgramBuilder &b);
void emitForall(ProgramBuilder &b);

// ControlStatements.cpp
void emitCfg(ProgramBuilder &b);
void emitCall(ProgramBuilder &b);
void emitExternalCall(ProgramBuilder &b);
/// Passes `operand` to a new function without a body.
void emitExternalCallWith(ProgramBuilder &b, mlir::Value operand);
/// Calls a new private function with these operands.
void emitCallWith(ProgramBuilder &b, mlir::ValueRange operands);

// MemoryStatements.cpp
void emitUpdate(ProgramBuilder &b);
void emitLoad(ProgramBuilder &b);
void emitPlainAccess(ProgramBuilder &b);
void emitPrefetch(ProgramBuilder &b);
void emitForwarding(ProgramBuilder &b);
void emitLocalBuffer(ProgramBuilder &b);
void emitSlot(ProgramBuilder &b);
void emitGlobal(ProgramBuilder &b);
void emitLayoutBuffer(ProgramBuilder &b);
void emitRealloc(ProgramBuilder &b);
void emitAtomic(ProgramBuilder &b);
void emitCopy(ProgramBuilder &b);
/// Statements that mostly work on `buffer`, and read it in the end.
void emitUsesOf(ProgramBuilder &b, mlir::Value buffer);

// ViewStatements.cpp
void emitViews(ProgramBuilder &b);
void emitDims(ProgramBuilder &b);
void emitReshape(ProgramBuilder &b);
void emitReinterpretation(ProgramBuilder &b);
void emitUnranked(ProgramBuilder &b);

// GpuStatements.cpp
void emitMappedParallel(ProgramBuilder &b);
void emitMappedForall(ProgramBuilder &b);
void emitLaunch(ProgramBuilder &b);
void emitLaunchWithBarriers(ProgramBuilder &b);
void emitKernelCall(ProgramBuilder &b);

// TransformScript.cpp
/// Replaces the module's transform script with one that maps its foralls, or
/// with none if no pass of `pipeline` runs a script.
void updateTransformScript(mlir::ModuleOp module, const Pipeline &pipeline,
                           Random &random);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_STATEMENTS_H
