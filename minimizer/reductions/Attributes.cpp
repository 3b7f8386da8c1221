// Removes attributes, brings constants and steps nearer to zero, and makes
// arithmetic plain.

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/General.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace loopfuzz;

static int64_t simplify(int64_t value, int64_t plainest, Chooser &chooser) {
  if (ShapedType::isStatic(value))
    for (int64_t simpler : getSimplerValues(value, plainest))
      if (chooser.take())
        return simpler;
  return value;
}

static Attribute simplify(Attribute attribute, int64_t plainest,
                          Chooser &chooser) {
  MLIRContext *context = attribute.getContext();
  if (auto integer = dyn_cast<IntegerAttr>(attribute);
      integer && integer.getType().isSignlessIntOrIndex() &&
      integer.getValue().getBitWidth() > 2 &&
      integer.getValue().getBitWidth() <= 64)
    return IntegerAttr::get(integer.getType(),
                            simplify(integer.getInt(), plainest, chooser));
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
          return simplify(value, plainest, chooser);
        }));
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return ArrayAttr::get(context,
                          llvm::map_to_vector(array, [&](Attribute element) {
                            return simplify(element, plainest, chooser);
                          }));
  return attribute;
}

static int64_t getPlainest(Operation *op, NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (name == "staticUpperBound")
    return plainestTripCount;
  int64_t plainest = 0;
  for (StringRef positive :
       {"step", "size", "stride", "basis", "dims", "shape", "width"})
    plainest |= name.contains_insensitive(positive);
  if (op->hasTrait<OpTrait::ConstantLike>())
    for (OpOperand &use : op->getUses())
      if (auto loop = dyn_cast<scf::ForOp>(use.getOwner()))
        plainest = std::max(plainest, &use == &loop.getUpperBoundMutable()
                                          ? plainestTripCount
                                          : &use == &loop.getStepMutable());
  return plainest;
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
    Attribute value =
        simplify(attribute.getValue(), getPlainest(op, attribute), chooser);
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
