// Replaces a type by a plainer one, everywhere at once.

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/General.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace loopfuzz;

static Type simplify(MemRefType type, Chooser &chooser) {
  constexpr int64_t smallExtent = 4;
  MemRefType::Builder simpler(type);
  if (!type.getLayout().isIdentity() && chooser.take())
    return MemRefType(simpler.setLayout({}));
  if (type.getMemorySpace() && chooser.take())
    return MemRefType(simpler.setMemorySpace({}));

  SmallVector<int64_t> shape(type.getShape());
  for (int64_t &extent : shape) {
    if (ShapedType::isDynamic(extent) || extent == 0) {
      if (chooser.take())
        extent = smallExtent;
      continue;
    }
    for (int64_t smaller : getSimplerValues(extent, 2))
      if (chooser.take()) {
        extent = smaller;
        break;
      }
  }
  return MemRefType(simpler.setShape(shape));
}

static Type simplify(Type type, Chooser &chooser) {
  MLIRContext *context = type.getContext();
  if (auto memref = dyn_cast<MemRefType>(type))
    return simplify(memref, chooser);
  if (type.isSignlessInteger() && !type.isInteger(1) && !type.isInteger(32) &&
      chooser.take())
    return IntegerType::get(context, 32);
  if (isa<FloatType>(type) && !type.isF32() && chooser.take())
    return Float32Type::get(context);
  return type;
}

/// An allocation takes one operand for each size that is still dynamic.
static void dropStaticSizes(Operation *op, MemRefType before,
                            MemRefType after) {
  for (unsigned i = before.getRank(); i-- > 0;)
    if (before.isDynamicDim(i) && !after.isDynamicDim(i))
      eraseOperands(op, before.getDynamicDimIndex(i));
}

void loopfuzz::simplifyTypes(ModuleOp module, Chooser &chooser) {
  llvm::MapVector<Type, Type> replacements;
  AttrTypeWalker walker;
  walker.addWalk(
      [&](Type type) { replacements[type] = simplify(type, chooser); });
  module.walk([&](Operation *op) {
    for (Value value : op->getOperands())
      walker.walk(value.getType());
    for (Value value : op->getResults())
      walker.walk(value.getType());
  });
  replacements.remove_if(
      [](auto &entry) { return entry.first == entry.second; });

  module.walk([&](Operation *op) {
    if (isa<memref::AllocOp, memref::AllocaOp>(op))
      if (Type type = op->getResult(0).getType(); replacements.contains(type))
        dropStaticSizes(op, cast<MemRefType>(type),
                        cast<MemRefType>(replacements[type]));
  });

  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) -> std::optional<Type> {
    Type simpler = replacements.lookup(type);
    return simpler ? std::optional(simpler) : std::nullopt;
  });
  // A constant's value has to be made anew for its new type.
  replacer.addReplacement([&](IntegerAttr value) -> std::optional<Attribute> {
    Type simpler = replacements.lookup(value.getType());
    if (!simpler)
      return value;
    return IntegerAttr::get(simpler, value.getValue().sextOrTrunc(32));
  });
  replacer.addReplacement([&](FloatAttr value) -> std::optional<Attribute> {
    Type simpler = replacements.lookup(value.getType());
    return simpler ? FloatAttr::get(simpler, value.getValueAsDouble()) : value;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
