// A pass that goes wrong on request, at each arith.muli, to test the oracles.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/Process.h"

using namespace mlir;

static void eraseWhileUsed(arith::MulIOp op) { op.erase(); }

static void eraseOperandWhileUsed(arith::MulIOp op) {
  op->getBlock()->eraseArgument(0);
}

static void eraseProducerWhileUsed(arith::MulIOp op) {
  OpBuilder builder(op);
  auto sum =
      arith::AddIOp::create(builder, op.getLoc(), op.getLhs(), op.getRhs());
  op.setOperand(0, sum);
  sum.erase();
}

static void replaceByAddition(arith::MulIOp op) {
  IRRewriter(op).replaceOpWithNewOp<arith::AddIOp>(op, op.getLhs(),
                                                   op.getRhs());
}

static void useAfterFree(arith::MulIOp op) {
  replaceByAddition(op);
  op->setOperand(0, op.getRhs());
}

static void followNull(arith::MulIOp op) {
  op.getLhs().getDefiningOp()->moveBefore(op);
}

static void overflow(arith::MulIOp op) {
  int large = std::numeric_limits<int>::max();
  op->setAttr("sum", Builder(op).getIndexAttr(
                         large + static_cast<int>(op->getNumOperands())));
}

static void recurse(arith::MulIOp op) {
  if (op->getNumOperands() == 2)
    recurse(op);
  op->setAttr("done", UnitAttr::get(op.getContext()));
}

static void spin(arith::MulIOp op) {
  for (volatile bool again = true; again;)
    again = op->getNumOperands() == 2;
}

static void hoard(arith::MulIOp op) {
  for (std::vector<std::string> heap; op->getNumOperands() == 2;)
    heap.emplace_back(1 << 26, 'x');
}

static void dawdle(arith::MulIOp) {
  // Only once, since a thorough check runs a pass many times.
  static const clock_t start = clock();
  while (clock() - start < CLOCKS_PER_SEC / 2)
    ;
}

static void useUndeclaredDialect(arith::MulIOp op) {
  OpBuilder builder(op);
  index::ConstantOp::create(builder, op.getLoc(), 1);
}

static void useBeforeDefinition(arith::MulIOp op) { op.setOperand(0, op); }

static void nameUnparsably(arith::MulIOp op) {
  op->setAttr("note", OpaqueAttr::get(StringAttr::get(op.getContext(), "x"),
                                      "y<", NoneType::get(op.getContext())));
}

static void swapOperands(arith::MulIOp op) {
  op->setOperands({op.getRhs(), op.getLhs()});
}

static void swapAtRandom(arith::MulIOp op) {
  if (llvm::sys::Process::GetRandomNumber() % 2)
    swapOperands(op);
}

namespace {
struct FaultyPass : PassWrapper<FaultyPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPass)

  FaultyPass() = default;
  FaultyPass(const FaultyPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "faulty"; }

  void runOnOperation() override {
    static const llvm::StringMap<void (*)(arith::MulIOp)> faults = {
        {"erase", eraseWhileUsed},
        {"erase-producer", eraseProducerWhileUsed},
        {"erase-argument", eraseOperandWhileUsed},
        {"use-after-free", useAfterFree},
        {"null", followNull},
        {"overflow", overflow},
        {"recurse", recurse},
        {"spin", spin},
        {"hoard", hoard},
        {"dawdle", dawdle},
        {"undeclared", useUndeclaredDialect},
        {"cycle", useBeforeDefinition},
        {"unparsable", nameUnparsably},
        {"add", replaceByAddition},
        {"swap", swapOperands},
        {"swap-at-random", swapAtRandom}};
    getOperation()->walk([&](arith::MulIOp op) { faults.at(fault)(op); });
  }

  Option<std::string> fault{*this, "fault"};
};
} // namespace

static PassRegistration<FaultyPass> registration;
