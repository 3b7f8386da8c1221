#include "interpreter/OpTable.h"

#include "interpreter/Scalars.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace loopfuzz::interpreter {

OpTable &OpTable::get() {
  static OpTable &table = *new OpTable;
  return table;
}

void OpTable::addKernel(StringRef name, const ScalarOp &kernel) {
  kernels[name] = std::make_shared<ScalarOp>(kernel);
  byName[name] = [](Decoder &d, Operation *op) {
    emitScalarOp(d, op, describeScalarOp(d, op));
  };
}

void OpTable::addYields(StringRef names) {
  for (StringRef name : llvm::split(names, ' '))
    byName[name] = [](Decoder &d, Operation *op) {
      d.yield(op->getOperands());
    };
}

void OpTable::addIgnored(StringRef names) {
  for (StringRef name : llvm::split(names, ' '))
    byName[name] = [](Decoder &, Operation *) {};
}

void OpTable::acceptAttributes(StringRef ops, StringRef attributes) {
  for (StringRef name : llvm::split(attributes, ' '))
    opsOfAttribute[name].insert_range(llvm::split(ops, ' '));
}

Handler OpTable::findHandler(Operation *op) const {
  if (Handler handler = byName.lookup(op->getName().getStringRef()))
    return handler;
  for (auto [hasInterface, handler] : byInterface)
    if (hasInterface(op))
      return handler;
  return nullptr;
}

const ScalarOp *OpTable::findKernel(StringRef name) const {
  return kernels.lookup(name).get();
}

bool OpTable::acceptsAttribute(Operation *op, StringRef attribute) const {
  auto found = opsOfAttribute.find(attribute);
  return found != opsOfAttribute.end() &&
         (found->second.contains(op->getName().getStringRef()) ||
          found->second.contains("*"));
}

} // namespace loopfuzz::interpreter
