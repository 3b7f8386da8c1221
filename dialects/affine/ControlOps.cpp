// Loops and conditions.

#include "dialects/affine/Parts.h"

#include "interpreter/Branches.h"
#include "interpreter/Loops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

static void decodeAffineFor(Decoder &d, Operation *op) {
  auto loop = cast<affine::AffineForOp>(op);
  Range range = Range::get(
      d, d.map(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
      d.map(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
      loop.getStepAsInt());
  decodeCountedLoop(d, op, range, loop.getInits());
}

static void decodeAffineIf(Decoder &d, Operation *op) {
  IntegerSet set = cast<affine::AffineIfOp>(op).getIntegerSet();
  Map map = d.map(set.getConstraints(), set.getNumDims(), op->getOperands());
  Slot condition = d.temporary();
  d.emit([=, isEquality = set.getEqFlags()](Machine &m) {
    Ints values;
    map.require(m, values, "branches on");
    bool holds = true;
    for (size_t i = 0; i < values.size(); ++i)
      holds &= isEquality[i] ? values[i] == 0 : values[i] >= 0;
    m[condition] = makeBool(holds);
  });
  decodeBranches(d, op, condition);
}

static Val getIdentity(arith::AtomicRMWKind kind, ScalarType type) {
  using Kind = arith::AtomicRMWKind;
  switch (kind) {
  case Kind::mulf:
  case Kind::muli:
    return type.fromInt(1);
  case Kind::andi:
  case Kind::minu:
    return makeInt(-1);
  case Kind::maxs:
    return makeInt(type.getMin());
  case Kind::mins:
    return makeInt(~type.getMin());
  case Kind::maximumf:
    return makeReal(-INFINITY);
  case Kind::minimumf:
    return makeReal(INFINITY);
  case Kind::maxnumf:
  case Kind::minnumf:
    return makeReal(NAN);
  case Kind::assign:
    return makeUndefined(State::Unspecified);
  default:
    return type.fromInt(0);
  }
}

static void decodeAffineParallel(Decoder &d, Operation *op) {
  auto loop = cast<affine::AffineParallelOp>(op);
  SmallVector<Range> ranges;
  for (auto [dim, step] : llvm::enumerate(loop.getSteps()))
    ranges.push_back(Range::get(
        d, d.map(loop.getLowerBoundMap(dim), loop.getLowerBoundsOperands()),
        d.map(loop.getUpperBoundMap(dim), loop.getUpperBoundsOperands()),
        step));
  SmallVector<Combiner, 2> combiners;
  SmallVector<Slot> identities;
  for (auto [attribute, type] :
       llvm::zip(loop.getReductions(), op->getResultTypes())) {
    auto kind = cast<arith::AtomicRMWKindAttr>(attribute).getValue();
    combiners.push_back(Combiner::get(d, stringifyEnum(kind), type));
    identities.push_back(d.temporary(getIdentity(kind, ScalarType::get(type))));
  }
  d.move(d.keep<Slot>(identities), d.slots(op->getResults()));
  emitParallel(d, op, ranges, combiners);
}

void addAffineControlOps(OpTable &ops) {
  ops["affine.for"] = decodeAffineFor;
  ops["affine.if"] = decodeAffineIf;
  ops["affine.parallel"] = decodeAffineParallel;
  ops.addYields("affine.yield");
}

} // namespace loopfuzz::interpreter
