// Parallel loops. Iterations run one after another, in the order that the run's
// settings pick, while the machine looks for races between them.

#include "harness/interpreter/Loops.h"
#include "harness/interpreter/Scalars.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

/// The op's results must hold the initial values of its reductions.
static void emitParallel(Decoder &d, Operation *op, ArrayRef<Range> rangeList,
                         ArrayRef<Combiner> combinerList) {
  ArrayRef<Range> ranges = d.keep(rangeList);
  ArrayRef<Combiner> combiners = d.keep(combinerList);
  Slots inductions = d.slots(op->getRegion(0).getArguments());
  Slots yielded = d.temporaries(combiners.size());
  Slots results = d.slots(op->getResults());
  const Instruction *body = d.outlineRegion(op->getRegion(0), yielded);
  d.emit([=](Machine &m) {
    Ints counts;
    for (const Range &range : ranges) {
      counts.push_back(range.count(m));
      // As a nest of loops, even an empty band goes through its outer ones.
      if (counts.back() == 0 && counts.size() > 1)
        m.spend(countElements(ArrayRef(counts).drop_back()));
    }
    int64_t total = countElements(counts);
    m.expectSteps(total);
    m.orderMatters |= total > 0 && !results.empty();
    m.enterParallel();
    for (int64_t turn = 0; turn < total && m.isFine(); ++turn) {
      m.nextIteration();
      Ints index = delinearize(m.schedule(turn, total), counts);
      for (size_t i = 0; i < ranges.size(); ++i)
        m[inductions[i]] =
            makeInt(m[ranges[i].lower].integer +
                    uint64_t(index[i]) * m[ranges[i].step].integer);
      m.run(body);
      for (size_t i = 0; i < combiners.size() && m.isFine(); ++i)
        m[results[i]] = combiners[i].combine(m, m[results[i]], m[yielded[i]]);
    }
    m.leaveParallel();
  });
}

void decodeAsParallel(Decoder &d, Operation *loop, Range range) {
  emitParallel(d, loop, range, {});
}

static SmallVector<Range> zipRanges(Slots lowers, Slots uppers, Slots steps) {
  SmallVector<Range> ranges;
  for (auto [lower, upper, step] : llvm::zip(lowers, uppers, steps))
    ranges.push_back({lower, upper, step});
  return ranges;
}

static void decodeScfParallel(Decoder &d, Operation *op) {
  auto loop = cast<scf::ParallelOp>(op);
  SmallVector<Combiner, 2> combiners;
  for (Region &region : loop.getBody()->getTerminator()->getRegions())
    combiners.push_back(Combiner::get(d, region));
  d.move(d.slots(loop.getInitVals()), d.slots(op->getResults()));
  SmallVector<Range> ranges =
      zipRanges(d.slots(loop.getLowerBound()), d.slots(loop.getUpperBound()),
                d.slots(loop.getStep()));
  for (Range &range : ranges)
    range.isUnsigned =
        op->getInherentAttr("unsignedCmp").value_or(nullptr) != nullptr;
  emitParallel(d, op, ranges, combiners);
}

/// `tensor.parallel_insert_slice` updates the shared outputs in place, so an
/// iteration that reads what another inserts depends on the order.
static void decodeForall(Decoder &d, Operation *op) {
  auto loop = cast<scf::ForallOp>(op);
  Slots shared = d.slots(loop.getRegionOutArgs());
  d.move(d.slots(loop.getOutputs()), shared);
  emitParallel(
      d, op,
      zipRanges(
          d.mixed(loop.getStaticLowerBound(), loop.getDynamicLowerBound()),
          d.mixed(loop.getStaticUpperBound(), loop.getDynamicUpperBound()),
          d.mixed(loop.getStaticStep(), loop.getDynamicStep())),
      {});
  d.move(shared, d.slots(op->getResults()));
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

void addParallelOps(Handlers &handlers) {
  handlers["affine.parallel"] = decodeAffineParallel;
  handlers["scf.parallel"] = decodeScfParallel;
  handlers["scf.forall"] = decodeForall;
  handlers["scf.forall.in_parallel"] = [](Decoder &d, Operation *op) {
    for (Operation &insertion : op->getRegion(0).front())
      d.decodeOp(&insertion);
  };
}

} // namespace loopfuzz::interpreter
