// A reduction only says what could go. It offers each possible edit to a
// Chooser, in an order that depends on the IR alone, and makes those that are
// taken. The driver does the search, and throws away results that are invalid.

#ifndef LOOPFUZZ_MINIMIZER_REDUCTIONS_REDUCTION_H
#define LOOPFUZZ_MINIMIZER_REDUCTIONS_REDUCTION_H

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

using Reduction = void (*)(mlir::ModuleOp module, Chooser &chooser);

/// What a reduction works on. The search goes from coarse to fine, in this
/// order.
enum class Grain : char {
  Ops,
  Blocks,
  Regions,
  DataFlow,
  Effects,
  Dimensions,
  Operands,
  Attributes
};

struct Stage {
  Grain grain;
  Reduction reduction;
  /// Whether its offers are independent, so that many can be taken at once.
  bool inBulk = false;
};

/// It comes after the stages of its grain that are there already.
void addStage(Stage stage);

/// Those that work on any dialect, and those that have been added.
llvm::ArrayRef<Stage> getStages();

} // namespace loopfuzz

#endif // LOOPFUZZ_MINIMIZER_REDUCTIONS_REDUCTION_H
