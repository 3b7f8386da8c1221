#include "dialects/tensor/Parts.h"

#include "interpreter/Elements.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace loopfuzz::interpreter {

static ArrayRef<int64_t> getResultShape(Operation *op) {
  return cast<ShapedType>(op->getResult(0).getType()).getShape();
}

/// Null, with the result set to poison, if the sizes are not valid.
static Aggregate *makeTensor(Machine &m, Slots sizeSlots, Val fill,
                             Slot result) {
  Ints sizes;
  Aggregate *tensor = nullptr;
  if (m.read(sizeSlots, sizes) == State::Defined &&
      llvm::all_of(sizes, [](int64_t size) { return size >= 0; }))
    tensor = m.makeAggregate(sizes, fill);
  m[result] = tensor ? makeVal(tensor) : m.invalid(Rule::InvalidTensorOp);
  return tensor;
}

static void emitFilled(Decoder &d, Operation *op, Slot fill, ValueRange sizes) {
  d.emit([=, sizeSlots = d.mixed(getResultShape(op), sizes),
          result = d.result()](Machine &m) {
    makeTensor(m, sizeSlots, m[fill], result);
  });
}

static void decodeGenerate(Decoder &d, Operation *op) {
  Slots indices = d.slots(op->getRegion(0).getArguments());
  Slots yielded = d.temporaries(1);
  const Instruction *body = d.outlineRegion(op->getRegion(0), yielded);
  d.emit([=, sizeSlots = d.mixed(getResultShape(op), op->getOperands()),
          result = d.result()](Machine &m) {
    Aggregate *tensor = makeTensor(m, sizeSlots, {}, result);
    if (!tensor)
      return;
    forEachIndex(tensor->shape, [&](ArrayRef<int64_t> index, int64_t position) {
      for (auto [slot, coordinate] : llvm::zip(indices, index))
        m[slot] = makeInt(coordinate);
      m.run(body);
      tensor->elements[position] = m[yielded[0]];
    });
  });
}

/// `derive` takes the machine and the first operand, and returns the result.
template <typename Derive>
static void emitDerived(Decoder &d, Operation *op, Derive derive) {
  d.emit([=, source = d.shaped(op->getOperand(0)),
          result = d.result()](Machine &m) {
    if (const Aggregate *tensor = m.open(source))
      m[result] = derive(m, *tensor);
  });
}

/// The same elements in another shape, which must fit the result's type.
static Val reshape(Machine &m, const Aggregate &tensor, ArrayRef<int64_t> sizes,
                   ArrayRef<int64_t> stated) {
  for (auto [size, statedSize] : llvm::zip(sizes, stated))
    if (size < 0 || (!ShapedType::isDynamic(statedSize) && size != statedSize))
      return m.invalid(Rule::InvalidTensorOp);
  if (countElements(sizes) != int64_t(tensor.elements.size()))
    return m.invalid(Rule::InvalidTensorOp);
  return makeVal(m.keep(Aggregate{m.keepAll(sizes), tensor.elements}));
}

static void decodeTensorCollapse(Decoder &d, Operation *op) {
  ArrayRef<int64_t> groups =
      d.groupSizes(cast<tensor::CollapseShapeOp>(op).getReassociation());
  emitDerived(d, op,
              [=, stated = getResultShape(op)](Machine &m, const Aggregate &t) {
                Ints sizes;
                ArrayRef<int64_t> rest = t.shape;
                for (int64_t length : groups) {
                  sizes.push_back(countElements(rest.take_front(length)));
                  rest = rest.drop_front(length);
                }
                return reshape(m, t, sizes, stated);
              });
}

static void decodeTensorExpand(Decoder &d, Operation *op) {
  auto expand = cast<tensor::ExpandShapeOp>(op);
  Slots sizeSlots =
      d.mixed(expand.getStaticOutputShape(), expand.getOutputShape());
  emitDerived(d, op,
              [=, stated = getResultShape(op)](Machine &m, const Aggregate &t) {
                Ints sizes;
                return m.read(sizeSlots, sizes) == State::Defined
                           ? reshape(m, t, sizes, stated)
                           : m.invalid(Rule::InvalidTensorOp);
              });
}

static void decodeExtractSlice(Decoder &d, Operation *op) {
  auto extract = cast<tensor::ExtractSliceOp>(op);
  Slice slice = d.slice(extract, extract.getType());
  emitDerived(d, op, [=](Machine &m, const Aggregate &tensor) {
    Val part = slice.apply(m, *m.makeView(tensor));
    return part.isDefined() ? makeVal(m.loadAll(*part.view)) : part;
  });
}

/// A parallel insertion has no result: it replaces its destination.
static void decodeInsertSlice(Decoder &d, Operation *op) {
  ShapedSlot source = d.shaped(op->getOperand(0));
  ShapedSlot target = d.shaped(op->getOperand(1));
  Slice slice = d.slice(cast<OffsetSizeAndStrideOpInterface>(op),
                        op->getOperand(0).getType());
  Slot result = op->getNumResults() ? d.result() : target.slot;
  d.emit([=](Machine &m) {
    const Aggregate *part = m.open(source), *before = m.open(target);
    const Aggregate *after = before ? m.clone(*before) : nullptr;
    if (!part || !after)
      return;
    Val place = slice.apply(m, *m.makeView(*after));
    if (!place.isDefined() || place.view->sizes != part->shape) {
      m[result] = m.invalid(Rule::InvalidTensorOp);
      return;
    }
    m.storeAll(*place.view, part->elements);
    m[result] = makeVal(after);
  });
}

void addTensorOps(OpTable &ops) {
  ops["tensor.empty"] = [](Decoder &d, Operation *op) {
    emitFilled(d, op, d.temporary(makeUndefined(State::Uninitialised)),
               op->getOperands());
  };
  ops["tensor.splat"] = [](Decoder &d, Operation *op) {
    emitFilled(d, op, d.slot(op->getOperand(0)),
               op->getOperands().drop_front());
  };
  ops["tensor.generate"] = decodeGenerate;
  ops["tensor.collapse_shape"] = decodeTensorCollapse;
  ops["tensor.expand_shape"] = decodeTensorExpand;
  ops["tensor.extract_slice"] = decodeExtractSlice;
  for (StringRef name : {"tensor.insert_slice", "tensor.parallel_insert_slice"})
    ops[name] = decodeInsertSlice;
  ops["tensor.cast"] = [](Decoder &d, Operation *op) {
    emitDerived(d, op,
                [stated = getResultShape(op)](Machine &m, const Aggregate &t) {
                  return reshape(m, t, t.shape, stated);
                });
  };
  ops["tensor.dim"] = [](Decoder &d, Operation *op) {
    emitDerived(
        d, op,
        [dim = d.slot(op->getOperand(1))](Machine &m, const Aggregate &t) {
          return m[dim].isDefined() && uint64_t(m[dim].integer) < t.shape.size()
                     ? makeInt(t.shape[m[dim].integer])
                     : m.invalid(Rule::InvalidTensorOp);
        });
  };
  ops["tensor.rank"] = [](Decoder &d, Operation *op) {
    d.define(op->getResult(0),
             makeInt(d.shaped(op->getOperand(0)).shape.size()));
  };
  ops["tensor.extract"] = [](Decoder &d, Operation *op) {
    emitExtract(d, op, d.slots(op->getOperands().drop_front()));
  };
  ops["tensor.insert"] = [](Decoder &d, Operation *op) {
    emitInsert(d, op, d.slots(op->getOperands().drop_front(2)));
  };
  ops["tensor.from_elements"] = decodeFromElements;
  ops.addYields("tensor.yield");

  ops.acceptAttributes("tensor.collapse_shape tensor.expand_shape",
                       "reassociation static_output_shape");
  ops.acceptAttributes(
      "tensor.extract_slice tensor.insert_slice tensor.parallel_insert_slice",
      "static_offsets static_sizes static_strides");
}

} // namespace loopfuzz::interpreter
