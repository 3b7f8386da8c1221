#include "dialects/ub/Parts.h"

#include "interpreter/Decoder.h"

using namespace mlir;

namespace loopfuzz::interpreter {

void addUbOps(OpTable &ops) {
  ops["ub.poison"] = [](Decoder &d, Operation *op) {
    d.define(op->getResult(0), makeUndefined(State::Poison));
  };
  ops["ub.unreachable"] = [](Decoder &d, Operation *) {
    d.emit([](Machine &m) { m.fail("unreachable", "is reached"); });
  };

  ops.acceptAttributes("ub.poison", "value");
}

} // namespace loopfuzz::interpreter
