// Undefined behaviour, in code that never runs.

#include "dialects/ub/Parts.h"

#include "fuzzers/generator/Guards.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

static void emitFault(ProgramBuilder &b) {
  Value bad = b.scalars.index(b.random.oneOf({0, 0, 0, -1, -2}));
  Value operand =
      b.percent(50)
          ? b.scalars.index(b.scalars.pickNumber())
          : b.indices.materialize(b.indices.pickTerm(/*affine=*/false));
  switch (b.random.below(7)) {
  case 0:
    b.scalars.binary(b.random.oneOf({"divsi", "divui", "remsi", "remui",
                                     "floordivsi", "ceildivsi", "ceildivui"}),
                     operand, bad);
    break;
  case 1:
    b.indices.apply(getAffineBinaryOpExpr(
        b.random.oneOf({AffineExprKind::FloorDiv, AffineExprKind::CeilDiv,
                        AffineExprKind::Mod}),
        b.indices.term(operand), b.indices.term(bad)));
    break;
  case 2:
    affine::AffineDelinearizeIndexOp::create(b, operand, ValueRange(bad),
                                             ShapedType::kDynamic,
                                             /*hasOuterBound=*/false);
    break;
  case 3: {
    auto loop = scf::ForOp::create(b, b.scalars.index(0), operand, bad);
    OpBuilder::InsertionGuard inLoop(b);
    b.setInsertionPointToStart(loop.getBody());
    emitUpdate(b);
    break;
  }
  case 4: {
    // A negative size, which only folding brings into a type.
    Value buffer = memref::AllocOp::create(
        b, MemRefType::get(ShapedType::kDynamic, b.elementType), bad);
    OpFoldResult one = b.getIndexAttr(1);
    Value view =
        memref::SubViewOp::create(b, buffer, ArrayRef<OpFoldResult>(operand),
                                  ArrayRef<OpFoldResult>(bad), ArrayRef(one));
    b.accesses.load({view, {b.indices.number(0)}});
    if (b.percent(40))
      cf::AssertOp::create(b, b.scalars.condition(), "unreached");
    break;
  }
  default:
    strayFrom(b, b.accesses.pick(/*forWriting=*/true));
  }
}

static void emitGuardedFault(ProgramBuilder &b) {
  buildUnreached(b, [&] { emitFault(b); });
}

void loopfuzz::addUbStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::DeadCode).add(emitGuardedFault, 3);
}
