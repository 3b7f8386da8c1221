// The ops that make one memref from another, or read its metadata.

#include "dialects/memref/Parts.h"

#include "interpreter/Decoder.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace loopfuzz::interpreter {

/// `derive` takes the machine, a copy of the source's view and the values of
/// `operands`, and returns the result. Poison in any of these is passed on.
template <typename Derive>
static void emitView(Decoder &d, Operation *op, Slots operands, Derive derive) {
  d.emit(
      [=, source = d.slot(op->getOperand(0)), result = d.result()](Machine &m) {
        Ints values;
        State state = std::max(m[source].state, m.read(operands, values));
        m.breakRule(Rule::InvalidView, state != State::Defined);
        m[result] = state == State::Defined ? derive(m, *m[source].view, values)
                                            : makeUndefined(state);
      });
}

static const Layout *getResultLayout(Decoder &d, Operation *op) {
  return d.layout(op->getResult(0).getType());
}

static bool requireStrided(Machine &m, const View &view) {
  if (view.layout)
    m.giveUp("takes a layout that is not strided");
  return !view.layout;
}

static void decodeAlias(Decoder &d, Operation *op) {
  d.move(d.slots(op->getOperands()), d.slots(op->getResults()));
}

static void decodeDistinctObjects(Decoder &d, Operation *op) {
  d.emit([operands = d.slots(op->getOperands())](Machine &m) {
    llvm::SmallPtrSet<const Buffer *, 4> buffers;
    for (Slot slot : operands)
      m.breakRule(Rule::NotDistinct,
                  !m[slot].isDefined() ||
                      !buffers.insert(m[slot].view->buffer).second);
  });
  decodeAlias(d, op);
}

static void decodeCast(Decoder &d, Operation *op) {
  if (isa<UnrankedMemRefType>(op->getResult(0).getType()))
    return decodeAlias(d, op);
  const Layout *layout = getResultLayout(d, op);
  emitView(d, op, {}, [=](Machine &m, const View &view, Ints &) {
    Val result = layout->adopt(m, view);
    // The cast stated a stride or offset that was false, though harmless.
    m.breakRule(Rule::OpenStride,
                result.isDefined() && (result.view->offset != view.offset ||
                                       result.view->strides != view.strides));
    return result;
  });
}

static void decodeSubview(Decoder &d, Operation *op) {
  auto subview = cast<memref::SubViewOp>(op);
  Slice slice = d.slice(subview, subview.getType());
  const Layout *layout = getResultLayout(d, op);
  emitView(d, op, {}, [=](Machine &m, const View &view, Ints &) {
    Val result = slice.apply(m, view);
    return result.isDefined() ? layout->adopt(m, *result.view) : result;
  });
}

/// Whether each stride steps over all that the smaller ones reach.
static bool hasNestedStrides(const View &view) {
  SmallVector<std::pair<uint64_t, uint64_t>> dims;
  for (auto [stride, size] : llvm::zip(view.strides, view.sizes))
    if (size > 1)
      dims.emplace_back(stride, size);
  llvm::sort(dims);
  uint64_t reach = 0;
  for (auto [stride, size] : dims) {
    if (stride <= reach)
      return false;
    reach = llvm::SaturatingMultiplyAdd(stride, size - 1, reach);
  }
  return true;
}

static bool overlapsItself(Machine &m, const View &view) {
  int64_t count = countElements(view.sizes);
  if (count <= 1 || hasNestedStrides(view) || !m.spend(count))
    return false;
  Ints addresses;
  forEachIndex(view.sizes, [&](ArrayRef<int64_t> index, int64_t) {
    addresses.push_back(getAddress(view, index));
  });
  llvm::sort(addresses);
  return llvm::unique(addresses) != addresses.end();
}

static void decodeReinterpretCast(Decoder &d, Operation *op) {
  auto recast = cast<memref::ReinterpretCastOp>(op);
  Ints statics(recast.getStaticOffsets());
  llvm::append_range(statics, recast.getStaticSizes());
  llvm::append_range(statics, recast.getStaticStrides());
  const Layout *layout = getResultLayout(d, op);
  emitView(d, op, d.mixed(statics, op->getOperands().drop_front()),
           [=](Machine &m, View view, ArrayRef<int64_t> values) {
             if (!requireStrided(m, view))
               return m.invalid(Rule::InvalidView);
             view.offset = values[0];
             view.sizes = values.slice(1, layout->shape.size());
             view.strides = values.take_back(layout->shape.size());
             view.hasLooseStrides = false;
             for (int64_t stride : view.strides)
               if (countElements(view.sizes) > 1 &&
                   (stride < INT32_MIN || stride > INT32_MAX))
                 m.giveUp("has a layout with enormous strides");
             Val result = layout->adopt(m, view);
             return result.isDefined() && m.poisons(Rule::OverlappingView,
                                                    overlapsItself(m, view))
                        ? makeUndefined(State::Poison)
                        : result;
           });
}

static void decodeByteView(Decoder &d, Operation *op) {
  auto bytes = cast<memref::ViewOp>(op);
  MemRefType type = bytes.getType();
  ScalarType element = ScalarType::get(type);
  if (isa<ShapedType>(type.getElementType()) || element.width < 8 ||
      !llvm::isPowerOf2_32(element.width))
    return d.reject(" of such elements");
  Ints statics{ShapedType::kDynamic};
  llvm::append_range(statics, type.getShape());
  const Layout *layout = getResultLayout(d, op);
  emitView(d, op, d.mixed(statics, op->getOperands().drop_front()),
           [=](Machine &m, View view, ArrayRef<int64_t> values) {
             int64_t shift = values[0], size = element.width / 8;
             int64_t available = view.sizes[0];
             view.sizes = values.drop_front();
             if (shift < 0 || shift > INT32_MAX)
               return m.invalid(Rule::InvalidView);
             // Accesses are checked against the buffer in any case.
             m.breakRule(Rule::InvalidView, shift % size || shift > available ||
                                                countElements(view.sizes) >
                                                    (available - shift) / size);
             Ints strides = getRowMajorStrides(view.sizes);
             view.base += shift;
             view.strides = strides;
             view.packed = element;
             return layout->adopt(m, view);
           });
}

static void decodeTranspose(Decoder &d, Operation *op) {
  AffineMap permutation = cast<memref::TransposeOp>(op).getPermutation();
  Ints dims;
  for (unsigned i = 0; i < permutation.getNumResults(); ++i)
    dims.push_back(permutation.getDimPosition(i));
  const Layout *layout = getResultLayout(d, op);
  emitView(d, op, d.mixed(dims, {}), [=](Machine &m, View view, Ints &order) {
    if (!requireStrided(m, view))
      return m.invalid(Rule::InvalidView);
    Ints sizes, strides;
    for (int64_t dim : order) {
      sizes.push_back(view.sizes[dim]);
      strides.push_back(view.strides[dim]);
    }
    view.sizes = sizes;
    view.strides = strides;
    return layout->adopt(m, view);
  });
}

static void decodeExpand(Decoder &d, Operation *op) {
  auto expand = cast<memref::ExpandShapeOp>(op);
  ArrayRef<int64_t> groups = d.groupSizes(expand.getReassociation());
  const Layout *layout = getResultLayout(d, op);
  emitView(d, op,
           d.mixed(expand.getStaticOutputShape(), expand.getOutputShape()),
           [=](Machine &m, View view, ArrayRef<int64_t> sizes) {
             if (!requireStrided(m, view))
               return m.invalid(Rule::InvalidView);
             Ints strides;
             for (auto [dim, length] : llvm::enumerate(groups)) {
               ArrayRef<int64_t> group = sizes.slice(strides.size(), length);
               if (countElements(group) != view.sizes[dim])
                 return m.invalid(Rule::InvalidView);
               for (int64_t stride : getRowMajorStrides(group))
                 strides.push_back(uint64_t(stride) * view.strides[dim]);
             }
             strides.resize(sizes.size(), 1);
             view.sizes = sizes;
             view.strides = strides;
             view.hasLooseStrides = true;
             return layout->adopt(m, view);
           });
}

static void decodeCollapse(Decoder &d, Operation *op) {
  auto collapse = cast<memref::CollapseShapeOp>(op);
  ArrayRef<int64_t> groups = d.groupSizes(collapse.getReassociation());
  ArrayRef<int64_t> shape = collapse.getSrcType().getShape();
  const Layout *layout = getResultLayout(d, op);
  emitView(d, op, {}, [=](Machine &m, View view, Ints &) {
    if (!requireStrided(m, view))
      return m.invalid(Rule::InvalidView);
    bool isEmpty = countElements(view.sizes) == 0;
    Ints sizes, strides;
    int64_t end = 0;
    for (int64_t length : groups) {
      end += length;
      uint64_t size = 1, stride = view.strides[end - 1];
      bool hasStride = false;
      for (int64_t dim = end; dim-- > end - length;) {
        if (shape[dim] == 1)
          continue;
        if (hasStride && !isEmpty &&
            stride * size != uint64_t(view.strides[dim])) {
          if (size != 1 && view.sizes[dim] != 1)
            return m.invalid(Rule::InvalidView);
          // Contiguous only because a dynamic size happens to be 1.
          m.breakRule(Rule::OpenStride);
        }
        if (size == 1 && (!hasStride || view.sizes[dim] != 1))
          stride = view.strides[dim];
        hasStride = true;
        size *= view.sizes[dim];
      }
      sizes.push_back(size);
      strides.push_back(stride);
    }
    view.sizes = sizes;
    view.strides = strides;
    view.hasLooseStrides = true;
    return layout->adopt(m, view);
  });
}

static void decodeReshape(Decoder &d, Operation *op) {
  if (isa<UnrankedMemRefType>(op->getResult(0).getType()))
    return d.reject(" to an unranked memref");
  const Layout *layout = getResultLayout(d, op);
  Slot shapeSlot = d.slot(op->getOperand(1));
  emitView(d, op, {}, [=](Machine &m, View view, Ints &sizes) {
    const View *shapeView = m.getView(shapeSlot);
    const Aggregate *shape = shapeView ? m.loadAll(*shapeView) : nullptr;
    if (!shape || !requireStrided(m, view))
      return m.invalid(Rule::InvalidView);
    for (Val size : shape->elements) {
      if (!size.isDefined()) {
        m.breakRule(Rule::InvalidView);
        return size;
      }
      sizes.push_back(size.integer);
    }
    if (countElements(sizes) != countElements(view.sizes))
      return m.invalid(Rule::InvalidView);
    Ints strides = getRowMajorStrides(sizes);
    view.sizes = sizes;
    view.strides = strides;
    return layout->adopt(m, view);
  });
}

static void decodeMetadata(Decoder &d, Operation *op) {
  d.emit([source = d.slot(op->getOperand(0)),
          results = d.slots(op->getResults())](Machine &m) {
    if (!m[source].isDefined()) {
      for (Slot result : results)
        m[result] = m[source];
      return;
    }
    const View &view = *m[source].view;
    if (!requireStrided(m, view))
      return;
    // An output has to be right for any value that is open, so for this one.
    auto get = [&](int64_t value, bool isOpen) {
      return isOpen && !m.settings.isOutput ? makeUndefined(State::Unspecified)
                                            : makeInt(value);
    };
    bool isEmpty = countElements(view.sizes) == 0;
    m[results[0]] = makeVal(m.keep(
        View{.buffer = view.buffer, .base = view.base, .packed = view.packed}));
    m[results[1]] = get(view.offset, isEmpty);
    size_t rank = view.sizes.size();
    for (size_t i = 0; i < rank; ++i) {
      m[results[2 + i]] = makeInt(view.sizes[i]);
      m[results[2 + rank + i]] =
          get(view.strides[i],
              isEmpty || (view.hasLooseStrides && view.sizes[i] == 1));
    }
  });
}

void addMemrefViewOps(OpTable &ops) {
  for (StringRef name : {"memref.assume_alignment", "memref.memory_space_cast"})
    ops[name] = decodeAlias;
  ops["memref.distinct_objects"] = decodeDistinctObjects;
  ops["memref.extract_aligned_pointer_as_index"] = [](Decoder &d,
                                                      Operation *op) {
    d.define(op->getResult(0), makeUndefined(State::Unspecified));
  };
  ops["memref.cast"] = decodeCast;
  ops["memref.subview"] = decodeSubview;
  ops["memref.reinterpret_cast"] = decodeReinterpretCast;
  ops["memref.view"] = decodeByteView;
  ops["memref.transpose"] = decodeTranspose;
  ops["memref.expand_shape"] = decodeExpand;
  ops["memref.collapse_shape"] = decodeCollapse;
  ops["memref.reshape"] = decodeReshape;
  ops["memref.extract_strided_metadata"] = decodeMetadata;
  ops["memref.dim"] = [](Decoder &d, Operation *op) {
    emitView(d, op, d.slots(op->getOperand(1)),
             [](Machine &m, const View &view, Ints &dim) {
               return uint64_t(dim[0]) < view.sizes.size()
                          ? makeInt(view.sizes[dim[0]])
                          : m.invalid(Rule::InvalidView);
             });
  };
  ops["memref.rank"] = [](Decoder &d, Operation *op) {
    emitView(d, op, {}, [](Machine &, const View &view, Ints &) {
      return makeInt(view.sizes.size());
    });
  };
}

} // namespace loopfuzz::interpreter
