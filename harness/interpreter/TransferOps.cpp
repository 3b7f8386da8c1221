// The ops that move vectors to and from memrefs and tensors.

#include "harness/interpreter/Decoder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

namespace {
struct VectorAccess {
  ShapedSlot base;
  bool isTensor;
  Map subscripts;
  ArrayRef<int64_t> shape;
  /// The dimension of the base that each of the vector's runs along, or -1.
  ArrayRef<int64_t> dims;
  /// Transfers only: for each dimension of the base, whether lanes that leave
  /// it are left out. Loads and stores have no such rule.
  ArrayRef<bool> mayLeave;
  bool isTransfer = false;
  std::optional<ShapedSlot> mask;
  ArrayRef<int64_t> maskStrides;

  VectorAccess(Decoder &d, Value memory, Map subscripts, Type vectorType);
  void setMask(Decoder &d, Value value);
  void setTransfer(Decoder &d, VectorTransferOpInterface transfer);
  /// Visits the lanes that take part. An address is missing if it is outside
  /// the buffer and the op is no transfer. False if the op is on a tensor, and
  /// has invalid operands: it is speculatable, and so gives poison.
  bool
  forEachLane(Machine &m, const View &view,
              function_ref<void(int64_t, std::optional<int64_t>)> visit) const;
};
} // namespace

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

/// `otherwise` fills the lanes that are left out: a scalar, a vector, or null.
static void emitRead(Decoder &d, const VectorAccess &access, Value otherwise) {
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

static void emitWrite(Decoder &d, const VectorAccess &access, Value vector) {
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

template <typename Op>
static VectorAccess getAccess(Decoder &d, Op op) {
  return {d, op.getBase(), d.indices(op.getIndices()), op.getVectorType()};
}

template <typename Op>
static VectorAccess getAffineAccess(Decoder &d, Op op) {
  return {d, op.getMemRef(), d.map(op.getAffineMap(), op.getMapOperands()),
          op.getVectorType()};
}

static void decodeMaskRegion(Decoder &d, Operation *op) {
  auto masked = cast<vector::MaskOp>(op);
  if (masked.getPassthru() ||
      !isa_and_present<VectorTransferOpInterface>(masked.getMaskableOp()))
    return d.reject(" around anything but a transfer");
  d.mask = masked.getMask();
  d.inlineRegion(masked.getMaskRegion(), d.slots(op->getResults()));
  d.mask = nullptr;
}

void addTransferOps(Handlers &handlers) {
  handlers["vector.mask"] = decodeMaskRegion;
  handlers["vector.transfer_read"] = [](Decoder &d, Operation *op) {
    auto read = cast<vector::TransferReadOp>(op);
    VectorAccess access = getAccess(d, read);
    access.setTransfer(d, read);
    emitRead(d, access, read.getPadding());
  };
  handlers["vector.transfer_write"] = [](Decoder &d, Operation *op) {
    auto write = cast<vector::TransferWriteOp>(op);
    VectorAccess access = getAccess(d, write);
    access.setTransfer(d, write);
    emitWrite(d, access, write.getVector());
  };
  handlers["vector.load"] = [](Decoder &d, Operation *op) {
    emitRead(d, getAccess(d, cast<vector::LoadOp>(op)), nullptr);
  };
  handlers["vector.store"] = [](Decoder &d, Operation *op) {
    emitWrite(d, getAccess(d, cast<vector::StoreOp>(op)), op->getOperand(0));
  };
  handlers["vector.maskedload"] = [](Decoder &d, Operation *op) {
    auto load = cast<vector::MaskedLoadOp>(op);
    VectorAccess access = getAccess(d, load);
    access.setMask(d, load.getMask());
    emitRead(d, access, load.getPassThru());
  };
  handlers["vector.maskedstore"] = [](Decoder &d, Operation *op) {
    auto store = cast<vector::MaskedStoreOp>(op);
    VectorAccess access = getAccess(d, store);
    access.setMask(d, store.getMask());
    emitWrite(d, access, store.getValueToStore());
  };
  handlers["affine.vector_load"] = [](Decoder &d, Operation *op) {
    emitRead(d, getAffineAccess(d, cast<affine::AffineVectorLoadOp>(op)),
             nullptr);
  };
  handlers["affine.vector_store"] = [](Decoder &d, Operation *op) {
    emitWrite(d, getAffineAccess(d, cast<affine::AffineVectorStoreOp>(op)),
              op->getOperand(0));
  };
}

} // namespace loopfuzz::interpreter
