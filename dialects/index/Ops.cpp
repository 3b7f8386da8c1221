#include "dialects/index/Parts.h"

#include "interpreter/IntegerKernels.h"
#include "interpreter/Scalars.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

void addIndexOps(OpTable &ops) {
  addIntegerKernels(ops, IntegerNames::Index);
  ops["index.cmp"] = decodeWithPredicate<index::CmpOp, &index::CmpOp::getPred>;
  ops["index.constant"] = ops["index.bool.constant"] = decodeConstantOp;
  ops["index.sizeof"] = [](Decoder &d, Operation *op) {
    d.define(op->getResult(0), makeInt(64));
  };

  ops.acceptAttributes("index.bool.constant index.constant", "value");
  ops.acceptAttributes("index.cmp", "pred");
}

} // namespace loopfuzz::interpreter
