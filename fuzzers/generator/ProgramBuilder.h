// Adds code at any point of any function. Its parts find the values in scope,
// their ranges and the loops around from the IR itself, and keep what they add
// valid and, but for a small share, defined.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_PROGRAMBUILDER_H
#define LOOPFUZZ_FUZZERS_GENERATOR_PROGRAMBUILDER_H

#include "fuzzers/generator/Accesses.h"
#include "fuzzers/generator/Buffers.h"
#include "fuzzers/generator/DataFlow.h"
#include "fuzzers/generator/EnclosingFunction.h"
#include "fuzzers/generator/Loops.h"
#include "fuzzers/generator/Profile.h"
#include "fuzzers/generator/Scalars.h"
#include "fuzzers/generator/Scope.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"

namespace loopfuzz {

class ProgramBuilder : public mlir::ImplicitLocOpBuilder,
                       mlir::OpBuilder::Listener {
public:
  ProgramBuilder(mlir::ModuleOp module, const Profile &profile, Random &random);

  bool has(Feature feature) const { return profile.has(feature); }
  /// True at times, and only in a case that has the feature.
  bool sometimes(Feature feature, unsigned chance) {
    return has(feature) && random.percent(chance);
  }
  bool percent(unsigned chance) { return random.percent(chance); }
  /// A symbol name that the module does not have.
  std::string makeSymbol(llvm::StringRef stem);
  bool hasAdded(mlir::Operation *op) const { return newOps.contains(op); }

  Scope scope{*this};
  EnclosingFunction function{*this};
  Scalars scalars{*this};
  DataFlow flow{*this};
  Indices indices{*this};
  Buffers buffers{*this};
  Accesses accesses{*this};
  Loops loops{*this};

  mlir::ModuleOp module;
  Profile profile;
  Random &random;
  Ranges ranges;
  /// The type of most data in the case.
  mlir::Type elementType;
  /// Statements get shorter as this runs out.
  int remainingOps = 0;

private:
  void notifyOperationInserted(mlir::Operation *op, InsertPoint) override {
    newOps.insert(op);
    --remainingOps;
  }

  llvm::DenseSet<mlir::Operation *> newOps;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_PROGRAMBUILDER_H
