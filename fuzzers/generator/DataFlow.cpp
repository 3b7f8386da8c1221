#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

Values DataFlow::pickCarried(unsigned most) {
  Values values;
  if (!b.sometimes(Feature::CarriedValues, 65))
    return values;
  do {
    if (Value buffer =
            b.percent(8) ? b.buffers.pick(/*forWriting=*/true) : Value();
        buffer && !b.scope.isInParallel() &&
        cast<MemRefType>(buffer.getType()).hasStaticShape())
      values.push_back(buffer);
    else if (!values.empty() && b.percent(25))
      values.push_back(values.back());
    else
      values.push_back(b.scalars.orPoison(b.scalars.pick(
          b.percent(25) ? b.getIndexType() : b.scalars.pickElementType())));
  } while (values.size() < most && b.percent(45));
  return values;
}

Values DataFlow::advance(ValueRange previous) {
  Values next;
  for (Value value : previous) {
    Type type = value.getType();
    Value sibling = b.random.pick(previous);
    Values indices = b.scope.getLoopIndices();
    if (!isScalar(type)) {
      Value other = b.scope.pickValue([&](Value buffer) {
        return buffer.getType() == type && b.buffers.isUsable(buffer, true) &&
               cast<MemRefType>(type).hasStaticShape() &&
               !getRoot(buffer).getDefiningOp();
      });
      next.push_back(other && b.percent(50) ? other : value);
    } else if (b.percent(18) && sibling.getType() == type) {
      next.push_back(sibling);
    } else if (type.isIndex() && !indices.empty() && b.percent(35)) {
      next.push_back(b.scalars.convert(indices.back(), type));
    } else if (!next.empty() && next.back().getType() == type &&
               b.percent(15)) {
      next.push_back(next.back());
    } else if (b.percent(15)) {
      next.push_back(b.scalars.pick(type));
    } else {
      next.push_back(b.scalars.combine(value, b.scalars.compute(type)));
    }
  }
  return next;
}

void DataFlow::observeUnused() {
  Values unused;
  for (Operation &op :
       llvm::make_range(b.getBlock()->begin(), b.getInsertionPoint()))
    for (Value result : op.getResults())
      // What an atomic op read depends on the order of parallel iterations.
      if (result.use_empty() && isComputed(result) && b.hasAdded(&op) &&
          !b.scope.isHidden(result) &&
          !(isa<memref::AtomicRMWOp>(op) && b.scope.isInParallel()) &&
          !b.sometimes(Feature::DeadCode, 35))
        unused.push_back(result);
  llvm::erase_if(unused,
                 [&](Value value) { return b.function.addResult(value); });
  if (unused.empty())
    return;
  Access target = b.accesses.pick(/*forWriting=*/true);
  if (!target)
    return;
  // Adding to what is there shows each iteration's value, not just the last.
  Value sum = b.percent(35)
                  ? b.accesses.load(target)
                  : b.scalars.convert(unused.pop_back_val(), target.getType());
  for (Value value : unused)
    sum = b.scalars.combine(sum, value);
  // Storing an element back unchanged would show nothing.
  if (Operation *source = sum.getDefiningOp();
      source && llvm::is_contained(source->getOperands(), target.buffer))
    sum = b.scalars.combine(sum, b.scalars.pick(sum.getType()));
  b.accesses.store(sum, target);
}
