// Statements that are made of ops of any dialect.

#include "dialects/builtin/Parts.h"

#include "fuzzers/generator/Statements.h"

using namespace mlir;
using namespace loopfuzz;

static void emitCopyOfOp(ProgramBuilder &b) {
  if (b.percent(40))
    b.percent(70) ? emitLoad(b) : emitMain<Feature::Branches>(b);
  Value original = b.scope.pickValue([&](Value value) {
    Operation *op = value.getDefiningOp();
    return op && isScalar(value.getType()) && !isa<arith::ConstantOp>(op) &&
           (!b.scope.isInParallel() || isMemoryEffectFree(op));
  });
  if (!original)
    return;
  if (b.percent(40))
    emitStatement(b);
  if (!b.scope.contains(original))
    return;
  Operation *copy = b.clone(*original.getDefiningOp());
  if (copy->getNumOperands() == 2 && b.percent(30) &&
      (copy->hasTrait<OpTrait::IsCommutative>() || isa<arith::SubIOp>(copy)))
    copy->setOperands({copy->getOperand(1), copy->getOperand(0)});
}

void loopfuzz::addBuiltinStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Redundancy).add(emitCopyOfOp, 10);
}
