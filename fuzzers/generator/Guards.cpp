#include "fuzzers/generator/Guards.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

Values loopfuzz::buildIf(ProgramBuilder &b, Value test, TypeRange types,
                         function_ref<Values()> thenBody,
                         function_ref<Values()> elseBody) {
  auto branch =
      scf::IfOp::create(b, types, test, /*addThenBlock=*/true,
                        /*addElseBlock=*/!types.empty() || b.percent(40));
  OpBuilder::InsertionGuard guard(b);
  for (Region &region : branch->getRegions()) {
    if (region.empty())
      continue;
    b.setInsertionPointToEnd(&region.front());
    Values results = region.getRegionNumber() == 0 ? thenBody() : elseBody();
    b.setInsertionPoint(scf::YieldOp::create(b, results));
    b.flow.observeUnused();
  }
  return branch.getResults();
}

Value loopfuzz::makeNever(ProgramBuilder &b) {
  if (b.percent(30))
    return b.scalars.constant(b.getI1Type(), 0);
  Value small = b.indices.dynamicIndex(indexArgumentRange);
  return arith::CmpIOp::create(b, arith::CmpIPredicate::sgt, small,
                               b.scalars.index(1000));
}

void loopfuzz::buildUnreached(ProgramBuilder &b, function_ref<void()> body) {
  if (b.percent(25)) {
    b.loops.buildNest(
        b.loops.prefersAffine() ? LoopKind::Affine : LoopKind::Scf,
        Span{{b.indices.term(b.indices.dynamicIndex(indexArgumentRange))},
             {b.indices.number(0)}},
        [&](ValueRange) { body(); });
    return;
  }
  buildIf(
      b, makeNever(b), {},
      [&] {
        body();
        return Values();
      },
      [] { return Values(); });
}

void loopfuzz::strayFrom(ProgramBuilder &b, Access access) {
  if (!access || access.subscripts.empty())
    return;
  int64_t rank = access.subscripts.size(), dim = b.random.below(rank);
  int64_t extent = b.ranges.extentOf(access.buffer, dim).hi;
  if (b.percent(12)) {
    memref::DimOp::create(b, access.buffer,
                          b.scalars.index(b.random.oneOf<int64_t>({-1, rank})));
    return;
  }
  access.subscripts[dim] = b.indices.number(
      b.random.oneOf<int64_t>({-1, extent, extent, extent + 1, 100}));
  if (b.percent(50))
    b.accesses.load(access);
  else
    b.accesses.store(b.scalars.pick(access.getType()), access);
}

void loopfuzz::emitGuardedStray(ProgramBuilder &b, Value buffer) {
  buildUnreached(
      b, [&] { strayFrom(b, b.accesses.find(buffer, /*forWriting=*/true)); });
}
