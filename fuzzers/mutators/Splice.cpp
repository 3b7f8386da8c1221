// Copies a statement of one module into another, and connects it to the values
// that are in scope there.

#include "fuzzers/mutators/Edits.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace loopfuzz;

static bool refersToSymbols(Operation *op) {
  return op
      ->walk([](Operation *inner) {
        return isa<SymbolUserOpInterface>(inner) ? WalkResult::interrupt()
                                                 : WalkResult::advance();
      })
      .wasInterrupted();
}

namespace {
class Splicer {
public:
  explicit Splicer(ProgramBuilder &b) : b(b) {}
  /// False if one of the values that `op` uses has no stand-in here.
  bool copy(Operation *op);

private:
  bool provide(Value value);
  Value findBuffer(MemRefType type);

  ProgramBuilder &b;
  IRMapping standIns;
  Values buffers;
};
} // namespace

Value Splicer::findBuffer(MemRefType type) {
  // Sharing a buffer is what makes the two programs depend on each other.
  Value buffer = b.scope.pickValue([&](Value value) {
    return value.getType() == type && b.buffers.isUsable(value, true) &&
           (type.hasStaticShape() || isa<BlockArgument>(value)) &&
           llvm::none_of(buffers,
                         [&](Value used) { return shareRoot(used, value); });
  });
  if (!buffer)
    buffer = b.function.addArgument(type);
  if (buffer)
    buffers.push_back(buffer);
  return buffer;
}

bool Splicer::provide(Value value) {
  if (standIns.contains(value))
    return true;
  Operation *source = value.getDefiningOp();
  if (source && source->getNumRegions() == 0 && isMemoryEffectFree(source) &&
      !refersToSymbols(source))
    return copy(source);
  Type type = value.getType();
  Value standIn;
  if (auto bufferType = dyn_cast<MemRefType>(type))
    standIn = findBuffer(bufferType);
  else if (type.isIndex())
    standIn = b.indices.dynamicIndex(indexArgumentRange);
  else
    standIn =
        isScalar(type) ? b.scalars.pick(type) : b.function.addArgument(type);
  if (standIn)
    standIns.map(value, standIn);
  return standIn != nullptr;
}

bool Splicer::copy(Operation *op) {
  WalkResult result = op->walk([&](Operation *user) {
    for (Value operand : user->getOperands())
      if (!op->isAncestor(operand.getParentBlock()->getParentOp()) &&
          !provide(operand))
        return WalkResult::interrupt();
    return WalkResult::advance();
  });
  if (!result.wasInterrupted())
    b.clone(*op, standIns);
  return !result.wasInterrupted();
}

bool loopfuzz::spliceFrom(ProgramBuilder &b, ModuleOp donor) {
  SmallVector<Operation *> statements;
  for (func::FuncOp function : donor.getOps<func::FuncOp>())
    if (!function.isExternal())
      for (Operation &op : function.front())
        if (!isPinned(&op) && !isa<arith::ConstantOp>(op) &&
            (op.getNumRegions() > 0 || op.use_empty() || b.percent(20)) &&
            !refersToSymbols(&op))
          statements.push_back(&op);
  if (statements.empty())
    return false;
  bool goesInside = b.percent(25);
  if (!pickOp(b,
              [&](Operation *op) {
                return !isa<arith::ConstantOp>(op) &&
                       (goesInside || isa<func::FuncOp>(op->getParentOp()));
              }) ||
      b.scope.isInParallel())
    return false;
  Splicer splicer(b);
  size_t position = b.random.below(statements.size());
  bool isCopied = splicer.copy(statements[position]);
  while (++position < statements.size() && b.percent(35))
    splicer.copy(statements[position]);
  b.flow.observeUnused();
  return isCopied;
}
