#include "interpreter/VectorAccess.h"

using namespace mlir;

namespace loopfuzz::interpreter {

VectorAccess::VectorAccess(Decoder &d, Value memory, Map subscripts,
                           Type vectorType)
    : base(d.shaped(memory)), isTensor(isa<TensorType>(memory.getType())),
      subscripts(subscripts), shape(cast<VectorType>(vectorType).getShape()) {
  if (isa<ShapedType>(getElementTypeOrSelf(memory)))
    d.reject(" on elements that are vectors");
  Ints minor;
  for (int64_t back = shape.size(); back > 0; --back)
    minor.push_back(std::max<int64_t>(-1, int64_t(base.shape.size()) - back));
  dims = d.keep<int64_t>(minor);
}

void VectorAccess::setMask(Decoder &d, Value value) {
  if (!value)
    return;
  // The mask's dimensions are in the order of the base's.
  mask = d.shaped(value);
  Ints strides(dims.size(), 0);
  for (size_t i = 0; i < dims.size(); ++i) {
    strides[i] = dims[i] >= 0;
    for (size_t j = 0; j < dims.size(); ++j)
      strides[i] *= dims[j] > dims[i] ? shape[j] : 1;
  }
  maskStrides = d.keep<int64_t>(strides);
}

void VectorAccess::setTransfer(Decoder &d, VectorTransferOpInterface transfer) {
  Ints permuted;
  SmallVector<bool> leaves(base.shape.size(), false);
  for (AffineExpr result : transfer.getPermutationMap().getResults()) {
    auto dim = dyn_cast<AffineDimExpr>(result);
    if (dim)
      leaves[dim.getPosition()] = !transfer.isDimInBounds(permuted.size());
    permuted.push_back(dim ? int64_t(dim.getPosition()) : -1);
  }
  isTransfer = true;
  if (permuted.size() != shape.size())
    return d.reject(" with such a map");
  dims = d.keep<int64_t>(permuted);
  mayLeave = d.keep<bool>(leaves);
  setMask(d, d.mask ? d.mask : transfer.getMask());
}

bool VectorAccess::forEachLane(
    Machine &m, const View &view,
    function_ref<void(int64_t, std::optional<int64_t>)> visit) const {
  // Neither the docs nor a lowering say where the further rows would be.
  if (mask && !isTransfer && shape.size() > 1)
    m.ruleOut(Rule::NoStatedMeaning, "has a mask of several dimensions");
  bool isValid = true;
  auto spoil = [&] {
    m.invalid(Rule::InvalidTensorOp);
    return isValid = false;
  };
  auto require = [&](Val value, const char *use) {
    return isTensor ? value.isDefined() || spoil() : m.require(value, use);
  };
  const Aggregate *flags = mask ? m.open(*mask) : nullptr;
  Vals values;
  Ints start;
  subscripts.apply(m, values);
  for (Val value : values) {
    require(value, "accesses memory through");
    start.push_back(value.integer);
  }
  if (!isValid || !m.spend(countElements(shape) / 2))
    return isValid;
  forEachIndex(shape, [&](ArrayRef<int64_t> lane, int64_t position) {
    if (flags) {
      Val flag = flags->elements[dot(lane, maskStrides)];
      if (!require(flag, "masks with") || !flag.integer)
        return;
    }
    Ints index = start;
    for (size_t i = 0; i < lane.size(); ++i)
      if (dims[i] >= 0)
        index[dims[i]] += uint64_t(lane[i]);
      else if (!isTransfer && lane[i])
        m.ruleOut(Rule::NoStatedMeaning, "has more dimensions than its memref");
    bool isLeftOut = false, isOutside = false, isNegative = false;
    for (size_t dim = 0; dim < index.size(); ++dim) {
      if (index[dim] >= 0 && index[dim] < view.sizes[dim])
        continue;
      bool isAllowed = isTransfer && mayLeave[dim];
      (isAllowed ? isLeftOut : isOutside) = true;
      isNegative |= isAllowed && start[dim] < 0 && index[dim] < 0;
    }
    if (isOutside)
      m.noteShortfall(view.buffer, view.sizes, index);
    if (isTensor && (isOutside || isNegative)) {
      spoil();
      return;
    }
    m.breakRule(Rule::NegativeStart, isNegative);
    m.breakRule(isTransfer ? Rule::FalseInBounds : Rule::OutsideRow, isOutside);
    if (isLeftOut || !m.isFine())
      return;
    if (isTransfer) {
      if (std::optional<int64_t> address = m.locate(view, index))
        visit(position, address);
      return;
    }
    // What runs over the end of a row is, on real targets, in the next row.
    int64_t address = getAddress(view, index);
    if (view.layout && position)
      m.giveUp("takes a layout that is not strided");
    visit(position,
          findCell(view, address) ? std::optional(address) : std::nullopt);
  });
  return isValid;
}

void emitRead(Decoder &d, const VectorAccess &access, Value otherwise) {
  Slot fill = otherwise ? d.slot(otherwise) : d.temporary();
  d.emit([=, isVector = otherwise && isa<VectorType>(otherwise.getType()),
          result = d.result()](Machine &m) {
    const View *view = nullptr;
    if (!access.isTensor)
      view = m.getView(access.base.slot);
    else if (const Aggregate *tensor = m.open(access.base))
      view = m.makeView(*tensor);
    Aggregate *lanes = isVector && m[fill].isDefined()
                           ? m.clone(*m[fill].aggregate)
                           : m.makeAggregate(access.shape, m[fill]);
    if (!view || !lanes)
      return;
    auto load = [&](int64_t lane, std::optional<int64_t> at) {
      lanes->elements[lane] =
          at ? m.load(*view, *at) : m.invalid(Rule::OutsideRow);
    };
    m[result] = access.forEachLane(m, *view, load)
                    ? makeVal(lanes)
                    : makeUndefined(State::Poison);
  });
}

void emitWrite(Decoder &d, const VectorAccess &access, Value vector) {
  Slot result = access.isTensor ? d.result() : 0;
  d.emit([=, source = d.shaped(vector)](Machine &m) {
    const View *view = nullptr;
    if (!access.isTensor) {
      view = m.getView(access.base.slot);
    } else if (const Aggregate *before = m.open(access.base)) {
      const Aggregate *after = m.clone(*before);
      view = after ? m.makeView(*after) : nullptr;
      m[result] = makeVal(after);
    }
    const Aggregate *lanes = m.open(source);
    if (!view || !lanes)
      return;
    auto store = [&](int64_t lane, std::optional<int64_t> at) {
      if (at)
        m.store(*view, *at, lanes->elements[lane]);
      else
        m.fail("out-of-bounds", "stores lane " + Twine(lane) +
                                    " outside a memref with sizes " +
                                    printInts(view->sizes));
    };
    if (!access.forEachLane(m, *view, store))
      m[result] = makeUndefined(State::Poison);
  });
}

} // namespace loopfuzz::interpreter
