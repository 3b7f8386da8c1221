#include "dialects/scf/Parts.h"

#include "interpreter/Branches.h"
#include "interpreter/Loops.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace loopfuzz::interpreter {

static void decodeScfFor(Decoder &d, Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  Range range{d.slot(loop.getLowerBound()), d.slot(loop.getUpperBound()),
              d.slot(loop.getStep()), ScalarType::get(loop.getStep().getType()),
              loop.getUnsignedCmp()};
  decodeCountedLoop(d, op, range, loop.getInitArgs());
}

static void decodeWhile(Decoder &d, Operation *op) {
  auto loop = cast<scf::WhileOp>(op);
  Slots carried = d.slots(loop.getBeforeArguments());
  // The condition, and the values that go with it.
  Slots decision = d.temporaries(1 + op->getNumResults());
  Slot rounds = d.temporary();
  Instruction *start = d.makeLabel(), *end = d.makeLabel();
  d.move(d.slots(loop.getInits()), carried);
  d.emit([=](Machine &m) { m[rounds] = makeInt(0); });
  d.place(start);
  d.emit([=](Machine &m) { m.countRounds(rounds, 1); });
  d.inlineRegion(loop.getBefore(), decision);
  jumpUnless(d, decision[0], end);
  d.move(decision.drop_front(), d.slots(loop.getAfterArguments()));
  d.inlineRegion(loop.getAfter(), carried);
  d.jump(start);
  d.place(end);
  d.move(decision.drop_front(), d.slots(op->getResults()));
}

static void decodeIndexSwitch(Decoder &d, Operation *op) {
  auto choice = cast<scf::IndexSwitchOp>(op);
  Slots results = d.slots(op->getResults());
  Instruction *end = d.makeLabel();
  auto labels = emitSwitch(d, d.slot(choice.getArg()), choice.getCases());
  for (auto [i, label] : llvm::enumerate(labels)) {
    d.place(label);
    // The default region comes first.
    d.inlineRegion(op->getRegion((i + 1) % labels.size()), results);
    d.jump(end);
  }
  d.place(end);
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

void addScfOps(OpTable &ops) {
  ops["scf.for"] = decodeScfFor;
  ops["scf.while"] = decodeWhile;
  ops["scf.index_switch"] = decodeIndexSwitch;
  ops["scf.if"] = [](Decoder &d, Operation *op) {
    decodeBranches(d, op, d.slot(op->getOperand(0)));
  };
  ops["scf.parallel"] = decodeScfParallel;
  ops["scf.forall"] = decodeForall;
  ops["scf.forall.in_parallel"] = [](Decoder &d, Operation *op) {
    for (Operation &insertion : op->getRegion(0).front())
      d.decodeOp(&insertion);
  };
  ops["scf.execute_region"] = decodeScope;
  ops.addYields("scf.condition scf.reduce scf.reduce.return scf.yield");

  // The last two attributes are notes of passes.
  ops.acceptAttributes("scf.parallel", "unsignedCmp mapping SCFToGPU_visited");
  ops.acceptAttributes("scf.for", "unsignedCmp");
  ops.acceptAttributes("scf.forall",
                       "mapping staticLowerBound staticStep staticUpperBound");
  ops.acceptAttributes("scf.index_switch", "cases");
}

} // namespace loopfuzz::interpreter
