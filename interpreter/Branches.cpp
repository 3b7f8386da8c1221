#include "interpreter/Branches.h"

using namespace mlir;

namespace loopfuzz::interpreter {

void jumpUnless(Decoder &d, Slot condition, const Instruction *target) {
  d.emit([=](Machine &m) {
    if (m.require(m[condition], "branches on") && !m[condition].integer)
      m.next = target;
  });
}

void decodeBranches(Decoder &d, Operation *op, Slot condition) {
  Slots results = d.slots(op->getResults());
  Instruction *otherwise = d.makeLabel(), *end = d.makeLabel();
  jumpUnless(d, condition, otherwise);
  d.inlineRegion(op->getRegion(0), results);
  d.jump(end);
  d.place(otherwise);
  d.inlineRegion(op->getRegion(1), results);
  d.place(end);
}

ArrayRef<Instruction *> emitSwitch(Decoder &d, Slot selector,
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

void decodeScope(Decoder &d, Operation *op) {
  d.inlineRegion(op->getRegion(0), d.slots(op->getResults()));
}

} // namespace loopfuzz::interpreter
