#include "interpreter/Loops.h"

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

void decodeCountedLoop(Decoder &d, Operation *op, Range range,
                       ValueRange inits) {
  const Assumptions &assumptions = d.program.assumptions;
  if (assumptions.nonEmptyLoops.contains(op))
    d.emit([=](Machine &m) {
      if (range.count(m) == 0)
        m.ruleOut(Rule::Precondition, "is empty, which the pass may rule out");
    });
  if (assumptions.parallelLoops.contains(op)) {
    if (inits.empty())
      return emitParallel(d, op, range, {});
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

void emitParallel(Decoder &d, Operation *op, ArrayRef<Range> rangeList,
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

} // namespace loopfuzz::interpreter
