// Picks among the statements that the dialects' modules have added.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_STATEMENTS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_STATEMENTS_H

#include "fuzzers/generator/Constructs.h"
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

/// The statement of a feature that has the highest weight. This is how one
/// dialect's statement asks for another's.
void emitMainStatement(ProgramBuilder &b, Feature feature);
template <const Feature &Which>
void emitMain(ProgramBuilder &b) {
  emitMainStatement(b, Which);
}

void emitUpdate(ProgramBuilder &b);
void emitLoad(ProgramBuilder &b);
/// Statements that mostly work on `buffer`, and read it in the end.
void emitUsesOf(ProgramBuilder &b, mlir::Value buffer);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_STATEMENTS_H
