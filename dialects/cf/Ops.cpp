#include "dialects/cf/Parts.h"

#include "interpreter/Branches.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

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

void addCfOps(OpTable &ops) {
  ops["cf.br"] = [](Decoder &d, Operation *op) {
    branch(d, op->getSuccessor(0), op->getOperands());
  };
  ops["cf.cond_br"] = decodeConditionalBranch;
  ops["cf.switch"] = decodeSwitch;
  ops["cf.assert"] = [](Decoder &d, Operation *op) {
    d.emit([condition = d.slot(op->getOperand(0))](Machine &m) {
      if (m.require(m[condition], "asserts") && !m[condition].integer)
        m.abort();
    });
  };

  ops.acceptAttributes("cf.assert", "msg");
  ops.acceptAttributes("cf.cond_br", "branch_weights");
  ops.acceptAttributes("cf.switch", "case_operand_segments case_values");
}

} // namespace loopfuzz::interpreter
