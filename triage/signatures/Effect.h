// Says in a few words how a pass fails on a reduced case, and what is unusual
// about that case. All that a reduced case still holds is needed for the
// failure, but much of it, such as the store that makes a wrong value visible,
// is chance. The words leave that out, so that the cases of one fault get the
// same words.

#ifndef LOOPFUZZ_TRIAGE_SIGNATURES_EFFECT_H
#define LOOPFUZZ_TRIAGE_SIGNATURES_EFFECT_H

#include "ir/Pipeline.h"
#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// The words for how a miscompile goes wrong, where its symptom does not say.
namespace effects {
constexpr llvm::StringLiteral uninitialised = "uninitialised memory";
/// The fault is in the traits of the op, whose name follows.
constexpr llvm::StringLiteral speculated = "speculation makes a trap of ";
/// Only when a loop runs no iteration. The loop's name follows.
constexpr llvm::StringLiteral emptyLoop = "mishandles an empty ";
/// At an op that is no plain loop or access. Its name follows.
constexpr llvm::StringLiteral subject = "mishandles ";
/// Stores run more or less often, or hit other elements.
constexpr llvm::StringLiteral wrongStores = "wrong stores";
/// The same stores run, in another order or with other values.
constexpr llvm::StringLiteral wrongValues = "wrong values";
} // namespace effects

/// A case that keeps another symptom, when it may have this one, needs it.
constexpr llvm::StringLiteral plainestSymptom = "wrong-value";

/// A wrong value, a stray access or a poison value can all come of one
/// miscompile, as chance has it. These symptoms cannot.
bool pointsToItsCause(llvm::StringRef symptom);

std::string describeMiscompile(mlir::ModuleOp input, const PassCall &call,
                               mlir::ModuleOp output, llvm::StringRef symptom);
std::string describeHangingCase(mlir::ModuleOp input, const PassCall &call);

} // namespace loopfuzz

#endif // LOOPFUZZ_TRIAGE_SIGNATURES_EFFECT_H
