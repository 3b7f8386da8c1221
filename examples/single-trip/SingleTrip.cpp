#include "SingleTrip.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

static bool runsOnce(scf::ForOp loop) {
  std::optional<APInt> trips = loop.getStaticTripCount();
  // The deliberate fault: this also holds for a loop that never runs.
  return trips && trips->ule(1);
}

static void replaceByBody(scf::ForOp loop) {
  IRRewriter rewriter(loop);
  SmallVector<Value> arguments = {loop.getLowerBound()};
  llvm::append_range(arguments, loop.getInitArgs());
  Operation *yield = loop.getBody()->getTerminator();
  rewriter.inlineBlockBefore(loop.getBody(), loop, arguments);
  rewriter.replaceOp(loop, yield->getOperands());
  rewriter.eraseOp(yield);
}

namespace {
struct SingleTripPass : PassWrapper<SingleTripPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SingleTripPass)

  StringRef getArgument() const override { return "inline-single-trip"; }
  void runOnOperation() override {
    getOperation()->walk([](scf::ForOp loop) {
      if (runsOnce(loop))
        replaceByBody(loop);
    });
  }
};
} // namespace

std::unique_ptr<Pass> createSingleTripPass() {
  return std::make_unique<SingleTripPass>();
}
