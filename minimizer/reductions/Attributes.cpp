// Removes attributes, brings constants and steps nearer to zero, and makes
// arithmetic plain.

#include "minimizer/Editing.h"
#include "minimizer/Reduction.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace loopfuzz;

static int64_t simplify(int64_t value, Chooser &chooser) {
  if (ShapedType::isStatic(value))
    for (int64_t simpler : getSimplerValues(value))
      if (chooser.take())
        return simpler;
  return value;
}

static Attribute simplify(Attribute attribute, Chooser &chooser) {
  MLIRContext *context = attribute.getContext();
  if (auto integer = dyn_cast<IntegerAttr>(attribute);
      integer && integer.getType().isSignlessIntOrIndex() &&
      integer.getValue().getBitWidth() > 2 &&
      integer.getValue().getBitWidth() <= 64)
    return IntegerAttr::get(integer.getType(),
                            simplify(integer.getInt(), chooser));
  if (auto real = dyn_cast<FloatAttr>(attribute);
      real && real.getValueAsDouble() != 1 && chooser.take())
    return FloatAttr::get(real.getType(), 1.0);
  if (auto dense = dyn_cast<DenseElementsAttr>(attribute);
      dense && !dense.isSplat() && !dense.empty() && chooser.take())
    return DenseElementsAttr::get(dense.getType(),
                                  *dense.value_begin<Attribute>());
  if (auto array = dyn_cast<DenseI64ArrayAttr>(attribute))
    return DenseI64ArrayAttr::get(
        context, llvm::map_to_vector(array.asArrayRef(), [&](int64_t value) {
          return simplify(value, chooser);
        }));
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return ArrayAttr::get(context,
                          llvm::map_to_vector(array, [&](Attribute element) {
                            return simplify(element, chooser);
                          }));
  return attribute;
}

static bool isOptional(Operation *op, NamedAttribute attribute) {
  static constexpr StringLiteral optional[] = {
      "alignment",   "arg_attrs", "disjoint",       "mapping",    "no_inline",
      "nontemporal", "res_attrs", "sym_visibility", "unsignedCmp"};
  return op->getDiscardableAttr(attribute.getName()) ||
         llvm::is_contained(optional, attribute.getName().getValue());
}

static void simplifyAttributesOf(Operation *op, Chooser &chooser) {
  MLIRContext *context = op->getContext();
  Attribute noFlags[] = {
      arith::FastMathFlagsAttr::get(context, arith::FastMathFlags::none),
      arith::IntegerOverflowFlagsAttr::get(context,
                                           arith::IntegerOverflowFlags::none)};
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    if (isOptional(op, attribute) && chooser.take()) {
      op->removeAttr(attribute.getName());
      continue;
    }
    Attribute value = simplify(attribute.getValue(), chooser);
    for (Attribute none : noFlags)
      if (value.getTypeID() == none.getTypeID() && value != none &&
          chooser.take())
        value = none;
    if (value != attribute.getValue())
      op->setAttr(attribute.getName(), value);
  }
}

static void replaceByAddition(Operation *op, Chooser &chooser) {
  if (!op->hasTrait<OpTrait::SameOperandsAndResultType>() ||
      op->getNumOperands() != 2 || op->getNumResults() != 1 ||
      isa<arith::AddIOp, arith::AddFOp>(op) || !chooser.take())
    return;
  IRRewriter rewriter(op);
  if (isa<FloatType>(getElementTypeOrSelf(op->getResult(0))))
    rewriter.replaceOpWithNewOp<arith::AddFOp>(op, op->getOperand(0),
                                               op->getOperand(1));
  else
    rewriter.replaceOpWithNewOp<arith::AddIOp>(op, op->getOperand(0),
                                               op->getOperand(1));
}

void loopfuzz::simplifyAttributes(ModuleOp module, Chooser &chooser) {
  simplifyAttributesOf(module, chooser);
  for (Operation *op : listOps(module)) {
    simplifyAttributesOf(op, chooser);
    replaceByAddition(op, chooser);
  }
}
