#include "interpreter/Elements.h"

using namespace mlir;

namespace loopfuzz::interpreter {

ArrayRef<int64_t> getShape(Value value) {
  auto shaped = dyn_cast<ShapedType>(value.getType());
  return shaped ? shaped.getShape() : ArrayRef<int64_t>();
}

void emitShuffle(Decoder &d, Operation *op,
                 function_ref<Lane(ArrayRef<int64_t>, int64_t)> findLane) {
  struct Source {
    Slot slot;
    bool isScalar;
    int64_t position;
  };
  ArrayRef<int64_t> shape = getShape(op->getResult(0));
  SmallVector<Source, 16> list;
  forEachIndex(shape, [&](ArrayRef<int64_t> index, int64_t position) {
    Lane lane = findLane(index, position);
    list.push_back({d.slot(lane.operand),
                    !isa<ShapedType>(lane.operand.getType()), lane.position});
  });
  d.emit([=, sources = d.keep<Source>(list), result = d.result()](Machine &m) {
    Aggregate *all = m.makeAggregate(shape, makeUndefined(State::Poison));
    for (size_t i = 0; all && i < sources.size(); ++i) {
      Val value = m[sources[i].slot];
      if (sources[i].position >= 0)
        all->elements[i] = sources[i].isScalar || !value.isDefined()
                               ? value
                               : value.aggregate->elements[sources[i].position];
    }
    m[result] = makeVal(all);
  });
}

void decodeFromElements(Decoder &d, Operation *op) {
  emitShuffle(d, op, [&](ArrayRef<int64_t>, int64_t position) {
    return Lane{op->getOperand(position), 0};
  });
}

/// The place of the part that an index, or the first entries of one, selects.
static std::optional<int64_t> findPart(Machine &m, const Aggregate &whole,
                                       bool isTensor, Slots indexSlots,
                                       Slot result) {
  Ints index;
  State state = m.read(indexSlots, index);
  if (state == State::Defined && isInside(index, whole.shape))
    return dot(index, getRowMajorStrides(whole.shape));
  // The vector ops say that only their result is undefined.
  if (isTensor) {
    m.noteShortfall(nullptr, whole.shape, index);
    m.invalid(Rule::InvalidTensorOp);
  }
  m[result] = makeUndefined(state == State::Defined ? State::Poison : state);
  return std::nullopt;
}

void emitExtract(Decoder &d, Operation *op, Slots index) {
  d.emit([=, source = d.shaped(op->getOperand(0)), result = d.result(),
          isScalar = !isa<ShapedType>(op->getResult(0).getType()),
          isTensor = isa<TensorType>(op->getOperand(0).getType()),
          shape = getShape(op->getResult(0))](Machine &m) {
    const Aggregate *whole = m.open(source);
    auto start =
        whole ? findPart(m, *whole, isTensor, index, result) : std::nullopt;
    if (!start)
      return;
    Aggregate part{shape, whole->elements.slice(*start, countElements(shape))};
    m[result] = isScalar ? part.elements[0] : makeVal(m.keep(part));
  });
}

void emitInsert(Decoder &d, Operation *op, Slots index) {
  Value value = op->getOperand(0);
  d.emit([=, target = d.shaped(op->getOperand(1)), result = d.result(),
          isScalar = !isa<ShapedType>(value.getType()),
          isTensor = isa<TensorType>(op->getOperand(1).getType()),
          part = ShapedSlot{d.slot(value), getShape(value)}](Machine &m) {
    const Aggregate *before = m.open(target);
    Aggregate *whole = before ? m.clone(*before) : nullptr;
    auto start =
        whole ? findPart(m, *whole, isTensor, index, result) : std::nullopt;
    if (!start)
      return;
    if (isScalar)
      whole->elements[*start] = m[part.slot];
    else if (const Aggregate *lanes = m.open(part))
      llvm::copy(lanes->elements, whole->elements.begin() + *start);
    m[result] = makeVal(whole);
  });
}

} // namespace loopfuzz::interpreter
