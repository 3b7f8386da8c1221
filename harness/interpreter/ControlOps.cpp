// Sequential control flow: the loops and branches of affine, scf and cf.

#include "harness/interpreter/Loops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace loopfuzz::interpreter {

Range Range::get(Decoder &d, Map lowerBounds, Map upperBounds, int64_t step) {
  Range range{d.temporary(), d.temporary(), d.temporary(makeInt(step))};
  d.scales.push_back(step);
  if (lowerBounds.terms.empty() || upperBounds.terms.empty())
    d.reject(" without bounds");
  d.emit([=](Machine &m) {
    Ints lowers, uppers;
    if (!lowerBounds.require(m, lowers, "loops on") ||
        !upperBounds.require(m, uppers, "loops on"))
      return;
    m[range.lower] = makeInt(*llvm::max_element(lowers));
    m[range.upper] = makeInt(*llvm::min_element(uppers));
    m.noteIndex(step);
  });
  return range;
}

int64_t Range::count(Machine &m) const {
  for (Slot slot : {lower, upper, step})
    if (!m.require(m[slot], "loops on"))
      return 0;
  int64_t by = m[step].integer;
  if (by == 0 || (by < 0 && !isUnsigned)) {
    m.fail("non-positive-step", "has the step " + Twine(by));
    return 0;
  }
  m.breakRule(Rule::UnsignedStep, by < 0);
  int64_t trips = countFrom(m, m[lower].integer);
  return m.isFine() ? trips : 0;
}

int64_t Range::countFrom(Machine &m, int64_t start) const {
  auto widen = [&](int64_t value) {
    return isUnsigned ? __int128(type.toUnsigned(value)) : __int128(value);
  };
  __int128 from = widen(start), to = widen(m[upper].integer);
  __int128 by = widen(m[step].integer);
  if (from >= to)
    return 0;
  uint64_t trips = uint64_t(to - from - 1) / uint64_t(by) + 1;
  __int128 end = from + trips * by;
  if (widen(type.wrap(end)) != end)
    m.overflow();
  return std::min<uint64_t>(trips, INT64_MAX);
}

static void decodeCountedLoop(Decoder &d, Operation *op, Range range,
                              ValueRange inits) {
  const Assumptions &assumptions = d.program.assumptions;
  if (assumptions.nonEmptyLoops.contains(op))
    d.emit([=](Machine &m) {
      if (range.count(m) == 0)
        m.ruleOut(Rule::Precondition, "is empty, which the pass may rule out");
    });
  if (assumptions.parallelLoops.contains(op)) {
    if (inits.empty())
      return decodeAsParallel(d, op, range);
    d.emit([](Machine &m) {
      m.ruleOut(Rule::Precondition,
                "carries values, which the pass may rule out");
    });
  }

  Region &body = op->getRegion(0);
  Slots arguments = d.slots(body.getArguments());
  Slots carried = arguments.drop_front();
  Slot induction = arguments[0], remaining = d.temporary();
  // The iterations after the increment has wrapped around.
  Slot rounds = d.temporary();
  Instruction *start = d.makeLabel(), *end = d.makeLabel();
  d.move(d.slots(inits), carried);
  d.emit([=](Machine &m) {
    m[induction] = m[range.lower];
    m[remaining].integer = range.count(m);
    m[rounds].integer = 0;
    m.expectSteps(m[remaining].integer);
    if (m[remaining].integer == 0)
      m.next = end;
  });
  d.place(start);
  d.inlineRegion(body, carried);
  d.emit([=](Machine &m) {
    m[induction].integer =
        range.type.wrap(uint64_t(m[induction].integer) + m[range.step].integer);
    if (--m[remaining].integer == 0 && m.broken.has(Rule::Overflow)) {
      m[remaining].integer = range.countFrom(m, m[induction].integer);
      m.countRounds(rounds, m[remaining].integer);
    }
    if (m[remaining].integer)
      m.next = start->next;
  });
  d.place(end);
  d.move(carried, d.slots(op->getResults()));
}

static void decodeAffineFor(Decoder &d, Operation *op) {
  auto loop = cast<affine::AffineForOp>(op);
  Range range = Range::get(
      d, d.map(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
      d.map(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
      loop.getStepAsInt());
  decodeCountedLoop(d, op, range, loop.getInits());
}

static void decodeScfFor(Decoder &d, Operation *op) {
  auto loop = cast<scf::ForOp>(op);
  Range range{d.slot(loop.getLowerBound()), d.slot(loop.getUpperBound()),
              d.slot(loop.getStep()), ScalarType::get(loop.getStep().getType()),
              loop.getUnsignedCmp()};
  decodeCountedLoop(d, op, range, loop.getInitArgs());
}

static void jumpUnless(Decoder &d, Slot condition, const Instruction *target) {
  d.emit([=](Machine &m) {
    if (m.require(m[condition], "branches on") && !m[condition].integer)
      m.next = target;
  });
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

static void decodeBranches(Decoder &d, Operation *op, Slot condition) {
  Slots results = d.slots(op->getResults());
  Instruction *otherwise = d.makeLabel(), *end = d.makeLabel();
  jumpUnless(d, condition, otherwise);
  d.inlineRegion(op->getRegion(0), results);
  d.jump(end);
  d.place(otherwise);
  d.inlineRegion(op->getRegion(1), results);
  d.place(end);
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

/// Returns a label for each case, and then one for the default, to be placed.
static ArrayRef<Instruction *> emitSwitch(Decoder &d, Slot selector,
                                          ArrayRef<int64_t> cases) {
  llvm::append_range(d.constants, cases);
  SmallVector<Instruction *> labels;
  for (size_t i = 0; i <= cases.size(); ++i)
    labels.push_back(d.makeLabel());
  ArrayRef<Instruction *> targets = d.keep<Instruction *>(labels);
  d.emit([=, values = d.keep(cases)](Machine &m) {
    if (m.require(m[selector], "branches on"))
      m.next =
          targets[llvm::find(values, m[selector].integer) - values.begin()];
  });
  return targets;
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

static void branch(Decoder &d, Block *target, ValueRange operands) {
  d.move(d.slots(operands), d.slots(target->getArguments()));
  d.jump(d.getLabel(target));
}

static void decodeConditionalBranch(Decoder &d, Operation *op) {
  auto fork = cast<cf::CondBranchOp>(op);
  Instruction *otherwise = d.makeLabel();
  jumpUnless(d, d.slot(fork.getCondition()), otherwise);
  branch(d, fork.getTrueDest(), fork.getTrueDestOperands());
  d.place(otherwise);
  branch(d, fork.getFalseDest(), fork.getFalseDestOperands());
}

static void decodeSwitch(Decoder &d, Operation *op) {
  auto choice = cast<cf::SwitchOp>(op);
  Ints cases;
  if (DenseIntElementsAttr values = choice.getCaseValuesAttr())
    for (const APInt &value : values)
      cases.push_back(value.getSExtValue());
  auto labels = emitSwitch(d, d.slot(choice.getFlag()), cases);
  for (size_t i = 0; i < cases.size(); ++i) {
    d.place(labels[i]);
    branch(d, choice.getCaseDestinations()[i], choice.getCaseOperands(i));
  }
  d.place(labels.back());
  branch(d, choice.getDefaultDestination(), choice.getDefaultOperands());
}

void addControlOps(Handlers &handlers) {
  handlers["affine.for"] = decodeAffineFor;
  handlers["affine.if"] = decodeAffineIf;
  handlers["scf.for"] = decodeScfFor;
  handlers["scf.while"] = decodeWhile;
  handlers["scf.index_switch"] = decodeIndexSwitch;
  handlers["scf.if"] = [](Decoder &d, Operation *op) {
    decodeBranches(d, op, d.slot(op->getOperand(0)));
  };
  for (StringRef name : {"scf.execute_region", "memref.alloca_scope"})
    handlers[name] = [](Decoder &d, Operation *op) {
      d.inlineRegion(op->getRegion(0), d.slots(op->getResults()));
    };
  for (StringRef name :
       {"affine.yield", "func.return", "gpu.return", "gpu.terminator",
        "gpu.yield", "memref.alloca_scope.return", "memref.atomic_yield",
        "scf.condition", "scf.reduce", "scf.reduce.return", "scf.yield",
        "tensor.yield", "vector.yield"})
    handlers[name] = [](Decoder &d, Operation *op) {
      d.yield(op->getOperands());
    };

  handlers["cf.br"] = [](Decoder &d, Operation *op) {
    branch(d, op->getSuccessor(0), op->getOperands());
  };
  handlers["cf.cond_br"] = decodeConditionalBranch;
  handlers["cf.switch"] = decodeSwitch;
  handlers["cf.assert"] = [](Decoder &d, Operation *op) {
    d.emit([condition = d.slot(op->getOperand(0))](Machine &m) {
      if (m.require(m[condition], "asserts") && !m[condition].integer)
        m.abort();
    });
  };
  handlers["ub.unreachable"] = [](Decoder &d, Operation *) {
    d.emit([](Machine &m) { m.fail("unreachable", "is reached"); });
  };
}

} // namespace loopfuzz::interpreter
