#include "interpreter/Scalars.h"

using namespace mlir;
using arith::FastMathFlags;

namespace loopfuzz::interpreter {

Val ScalarOp::apply(Machine &m, const Val *operands) const {
  if (takesPoison)
    return kernel(m, *this, operands);
  State state = State::Defined;
  bool isLoose = reassociates || fastMath != FastMathFlags::none ||
                 m.settings.boundsRounding;
  for (unsigned i = 0; i < numOperands; ++i) {
    state = std::max(state, operands[i].state);
    isLoose |= operands[i].error > 0;
  }
  if (state != State::Defined)
    return makeUndefined(state);
  if (isNeverNegative && operands[0].integer < 0)
    return makeUndefined(State::Poison);
  if (isInexact) {
    m.inexactCalls += llvm::hash_combine(reinterpret_cast<uintptr_t>(kernel),
                                         variant, operands[0].integer,
                                         operands[numOperands - 1].integer);
    isLoose |= m.settings.boundsInexactCalls;
  }
  return isLoose && in.isFloat() ? applyLoosely(m, *this, operands)
                                 : kernel(m, *this, operands);
}

ScalarOp describeScalarOp(Decoder &d, Operation *op) {
  ScalarOp scalar = *OpTable::get().findKernel(op->getName().getStringRef());
  scalar.in = ScalarType::get(op->getOperand(0).getType());
  scalar.numOperands = op->getNumOperands();
  scalar.isOnIndices = getElementTypeOrSelf(op->getOperand(0)).isIndex();
  if (scalar.in.isFloat()) {
    scalar.reassociates = d.reassociates && scalar.isReassociable;
    if (auto fast = dyn_cast<arith::ArithFastMathInterface>(op))
      if (arith::FastMathFlagsAttr flags = fast.getFastMathFlagsAttr())
        scalar.fastMath = flags.getValue();
  } else if (auto flags =
                 dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    scalar.noSignedWrap = flags.hasNoSignedWrap();
    scalar.noUnsignedWrap = flags.hasNoUnsignedWrap();
  } else {
    scalar.exact = op->getPropertiesStorageSize() && op->hasAttr("isExact");
    scalar.isNeverNegative =
        op->getInherentAttr("nonNeg").value_or(nullptr) != nullptr;
  }
  return scalar;
}

static void emitElementwise(Decoder &d, Operation *op, ScalarOp scalar,
                            Slot result) {
  SmallVector<ShapedSlot, 3> list;
  for (Value operand : op->getOperands())
    list.push_back(d.shaped(operand));
  d.emit([=, operands = d.keep<ShapedSlot>(list)](Machine &m) {
    const Aggregate *inputs[3] = {};
    for (size_t i = 0; i < operands.size(); ++i) {
      inputs[i] = m.open(operands[i]);
      if (!inputs[i])
        return;
      if (inputs[i]->shape != inputs[0]->shape)
        return m.ruleOut(Rule::InvalidTensorOp);
    }
    Aggregate *output = m.clone(*inputs[0]);
    if (!output)
      return;
    for (size_t lane = 0; lane < output->elements.size(); ++lane) {
      Val values[3];
      for (size_t i = 0; i < operands.size(); ++i)
        values[i] = inputs[i]->elements[lane];
      output->elements[lane] = scalar.apply(m, values);
    }
    m[result] = makeVal(output);
  });
}

void emitScalarOp(Decoder &d, Operation *op, ScalarOp scalar) {
  Type type = op->getOperand(0).getType();
  if (isa<BaseMemRefType>(type))
    return d.reject(" on memrefs");
  Slots operands = d.slots(op->getOperands());
  for (Value value : op->getResults()) {
    Slot result = d.slot(value);
    scalar.out = ScalarType::get(value.getType());
    if (isa<VectorType, RankedTensorType>(type))
      emitElementwise(d, op, scalar, result);
    else
      d.emit([=](Machine &m) {
        Val values[3];
        for (size_t i = 0; i < operands.size(); ++i)
          values[i] = m[operands[i]];
        m[result] = scalar.apply(m, values);
      });
    ++scalar.variant;
  }
}

std::optional<Val> decodeConstant(Attribute attribute, Arena &arena) {
  constexpr int64_t maxElements = 1 << 20;
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return makeInt(integer.getValue().getSExtValue());
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return makeReal(real.getValue().convertToDouble());
  auto dense = dyn_cast<DenseElementsAttr>(attribute);
  if (!dense || !dense.getElementType().isIntOrIndexOrFloat() ||
      countElements(dense.getType().getShape()) > maxElements)
    return std::nullopt;
  Val *first = arena.Allocate<Val>(dense.size()), *end = first;
  if (isa<FloatType>(dense.getElementType()))
    for (const APFloat &real : dense.getValues<APFloat>())
      *end++ = makeReal(real.convertToDouble());
  else
    for (const APInt &integer : dense.getValues<APInt>())
      *end++ = makeInt(integer.getSExtValue());
  return makeVal(new (arena.Allocate<Aggregate>())
                     Aggregate{dense.getType().getShape(), {first, end}});
}

void decodeConstantOp(Decoder &d, Operation *op) {
  auto constant = dyn_cast<arith::ConstantOp>(op);
  Attribute attribute = constant ? constant.getValue() : op->getAttr("value");
  std::optional<Val> value = decodeConstant(attribute, d.program.arena);
  if (!value)
    return d.reject(" with such a value");
  d.define(op->getResult(0), *value);
  if (isa<IntegerAttr>(attribute))
    d.constants.push_back(value->integer);
  else if (isa<FloatAttr>(attribute))
    d.reals.push_back(value->real);
}

Combiner Combiner::get(Decoder &d, StringRef kind, Type type) {
  ScalarType scalarType = ScalarType::get(type);
  std::string name = ("arith." + kind).str();
  // `maxs` is `arith.maxsi`, and `add` is `arith.addi` or `arith.addf`.
  const ScalarOp *kernel = OpTable::get().findKernel(name);
  if (!kernel)
    kernel =
        OpTable::get().findKernel(name + (scalarType.isFloat() ? 'f' : 'i'));
  Combiner combiner{kernel ? *kernel : ScalarOp()};
  combiner.scalar.in = combiner.scalar.out = scalarType;
  combiner.scalar.reassociates = combiner.scalar.isReassociable;
  if (kind == "assign") {
    combiner.scalar.takesPoison = true;
    combiner.scalar.kernel = [](Machine &, const ScalarOp &, const Val *x) {
      return x[1];
    };
  }
  if (!combiner.scalar.kernel || isa<ShapedType>(type))
    d.reject(" with such a reduction");
  return combiner;
}

Combiner Combiner::get(Decoder &d, Region &region) {
  Combiner combiner{.arguments = d.slots(region.getArguments()),
                    .results = d.temporaries(1)};
  bool outer = std::exchange(d.reassociates, true);
  combiner.code = d.outlineRegion(region, combiner.results);
  d.reassociates = outer;
  return combiner;
}

Val Combiner::combine(Machine &m, Val sum, Val next) const {
  Val operands[] = {sum, next};
  if (!code)
    return scalar.apply(m, operands);
  // Trading the operands exposes a region that is no true reduction.
  bool trades = arguments.size() == 2 && m.settings.order % 2;
  for (size_t i = 0; i < arguments.size(); ++i)
    m[arguments[i]] = operands[i ^ trades];
  m.run(code);
  return m[results[0]];
}

} // namespace loopfuzz::interpreter
