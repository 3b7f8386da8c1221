// The ops that do not touch memory.

#include "dialects/vector/Parts.h"

#include "interpreter/Elements.h"
#include "interpreter/FloatKernels.h"
#include "interpreter/OutsideWorld.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

static int64_t getPosition(ArrayRef<int64_t> index, Value value) {
  return dot(index, getRowMajorStrides(getShape(value)));
}

static void decodeBroadcast(Decoder &d, Operation *op) {
  Value source = op->getOperand(0);
  ArrayRef<int64_t> shape = getShape(source);
  emitShuffle(d, op, [&](ArrayRef<int64_t> index, int64_t) {
    Ints from(index.take_back(shape.size()));
    for (auto [coordinate, size] : llvm::zip(from, shape))
      coordinate %= size;
    return Lane{source, getPosition(from, source)};
  });
}

static void decodeVectorTranspose(Decoder &d, Operation *op) {
  auto transpose = cast<vector::TransposeOp>(op);
  emitShuffle(d, op, [&](ArrayRef<int64_t> index, int64_t) {
    Ints from(index.size());
    for (auto [dim, coordinate] : llvm::zip(transpose.getPermutation(), index))
      from[dim] = coordinate;
    return Lane{op->getOperand(0), getPosition(from, op->getOperand(0))};
  });
}

static void decodeShuffle(Decoder &d, Operation *op) {
  auto shuffle = cast<vector::ShuffleOp>(op);
  int64_t firstSize = countElements(getShape(shuffle.getV1()));
  int64_t row = countElements(getShape(op->getResult(0)).drop_front());
  emitShuffle(d, op, [&](ArrayRef<int64_t> index, int64_t position) {
    int64_t from = shuffle.getMask()[index[0]] * row + position % row;
    return from < firstSize ? Lane{shuffle.getV1(), from}
                            : Lane{shuffle.getV2(), from - firstSize};
  });
}

static Ints getIntegers(ArrayAttr array, size_t size) {
  Ints values;
  for (const APInt &value : array.getAsValueRange<IntegerAttr>())
    values.push_back(value.getSExtValue());
  values.resize(size);
  return values;
}

static void decodeExtractStrided(Decoder &d, Operation *op) {
  Value source = op->getOperand(0);
  Ints offsets =
      getIntegers(cast<vector::ExtractStridedSliceOp>(op).getOffsets(),
                  getShape(source).size());
  emitShuffle(d, op, [&](ArrayRef<int64_t> index, int64_t) {
    return Lane{source,
                getPosition(offsets, source) + getPosition(index, source)};
  });
}

static void decodeInsertStrided(Decoder &d, Operation *op) {
  Value part = op->getOperand(0), whole = op->getOperand(1);
  size_t rank = getShape(whole).size();
  Ints offsets =
      getIntegers(cast<vector::InsertStridedSliceOp>(op).getOffsets(), rank);
  Ints sizes(rank - getShape(part).size(), 1);
  llvm::append_range(sizes, getShape(part));
  emitShuffle(d, op, [&](ArrayRef<int64_t> index, int64_t position) {
    Ints from;
    for (auto [coordinate, offset] : llvm::zip(index, offsets))
      from.push_back(coordinate - offset);
    return isInside(from, sizes)
               ? Lane{part, dot(from, getRowMajorStrides(sizes))}
               : Lane{whole, position};
  });
}

static void emitMask(Decoder &d, Operation *op, Slots boundSlots) {
  d.emit([=, shape = getShape(op->getResult(0)),
          result = d.result()](Machine &m) {
    Ints bounds;
    State state = m.read(boundSlots, bounds);
    Aggregate *mask = m.makeAggregate(shape, makeUndefined(state));
    if (mask && state == State::Defined)
      forEachIndex(shape, [&](ArrayRef<int64_t> index, int64_t position) {
        mask->elements[position] =
            makeBool(index.empty() ? bounds[0] > 0 : isInside(index, bounds));
      });
    m[result] = makeVal(mask);
  });
}

/// `reduced` tells which dimensions of the source go away.
static void emitReduction(Decoder &d, Operation *op, vector::CombiningKind kind,
                          ArrayRef<bool> reduced) {
  Value result = op->getResult(0);
  Combiner combiner =
      Combiner::get(d, stringifyEnum(kind), getElementTypeOrSelf(result));
  ArrayRef<int64_t> shape = getShape(result);
  Ints strideList, dense = getRowMajorStrides(shape);
  const int64_t *stride = dense.begin();
  for (bool goes : reduced)
    strideList.push_back(goes ? 0 : *stride++);
  std::optional<ShapedSlot> initial;
  if (op->getNumOperands() == 2)
    initial = {d.slot(op->getOperand(1)), shape};
  d.emit([=, source = d.shaped(op->getOperand(0)), output = d.result(),
          isScalar = !isa<ShapedType>(result.getType()),
          strides = d.keep<int64_t>(strideList)](Machine &m) {
    const Aggregate *lanes = m.open(source);
    const Aggregate *start =
        !lanes      ? nullptr
        : !isScalar ? m.open(*initial)
                    : m.makeAggregate({}, initial ? m[initial->slot]
                                                  : lanes->elements[0]);
    Aggregate *sums = start ? m.clone(*start) : nullptr;
    if (!sums)
      return;
    forEachIndex(lanes->shape, [&](ArrayRef<int64_t> index, int64_t position) {
      Val &sum = sums->elements[dot(index, strides)];
      if (initial || position)
        sum = combiner.combine(m, sum, lanes->elements[position]);
    });
    m[output] = isScalar ? sums->elements[0] : makeVal(sums);
  });
}

static void decodeStep(Decoder &d, Operation *op) {
  d.emit([shape = getShape(op->getResult(0)), result = d.result()](Machine &m) {
    Aggregate *steps = m.makeAggregate(shape);
    for (size_t lane = 0; steps && lane < steps->elements.size(); ++lane)
      steps->elements[lane] = makeInt(lane);
    m[result] = makeVal(steps);
  });
}

void addVectorLaneOps(OpTable &ops) {
  ops["vector.broadcast"] = decodeBroadcast;
  ops["vector.transpose"] = decodeVectorTranspose;
  ops["vector.shuffle"] = decodeShuffle;
  ops["vector.extract_strided_slice"] = decodeExtractStrided;
  ops["vector.insert_strided_slice"] = decodeInsertStrided;
  ops["vector.step"] = decodeStep;
  ops["vector.shape_cast"] = [](Decoder &d, Operation *op) {
    emitShuffle(d, op, [&](ArrayRef<int64_t>, int64_t position) {
      return Lane{op->getOperand(0), position};
    });
  };
  ops["vector.to_elements"] = [](Decoder &d, Operation *op) {
    d.emit([source = d.shaped(op->getOperand(0)),
            results = d.slots(op->getResults())](Machine &m) {
      if (const Aggregate *lanes = m.open(source))
        for (auto [result, lane] : llvm::zip(results, lanes->elements))
          m[result] = lane;
    });
  };
  ops["vector.extract"] = [](Decoder &d, Operation *op) {
    emitExtract(d, op,
                d.mixed(cast<vector::ExtractOp>(op).getStaticPosition(),
                        op->getOperands().drop_front()));
  };
  ops["vector.insert"] = [](Decoder &d, Operation *op) {
    emitInsert(d, op,
               d.mixed(cast<vector::InsertOp>(op).getStaticPosition(),
                       op->getOperands().drop_front(2)));
  };
  ops["vector.create_mask"] = [](Decoder &d, Operation *op) {
    emitMask(d, op, d.slots(op->getOperands()));
  };
  ops["vector.constant_mask"] = [](Decoder &d, Operation *op) {
    emitMask(d, op,
             d.mixed(cast<vector::ConstantMaskOp>(op).getMaskDimSizes(), {}));
  };
  ops["vector.reduction"] = [](Decoder &d, Operation *op) {
    emitReduction(d, op, cast<vector::ReductionOp>(op).getKind(),
                  SmallVector<bool>(getShape(op->getOperand(0)).size(), true));
  };
  ops["vector.multi_reduction"] = [](Decoder &d, Operation *op) {
    auto reduction = cast<vector::MultiDimReductionOp>(op);
    // MLIR's folder ignores the accumulator of such an op, on purpose.
    if (reduction.getReductionDims().empty())
      d.emit([](Machine &m) {
        m.ruleOut(Rule::NoStatedMeaning, "reduces no dimension");
      });
    emitReduction(d, op, reduction.getKind(), reduction.getReductionMask());
  };
  ops["vector.from_elements"] = decodeFromElements;
  ops["vector.print"] = decodePrint;
  ops.addKernel("vector.fma",
                {.kernel = fusedMultiplyAdd, .shape = FloatShape::Sum});

  ops.acceptAttributes("vector.reduction", "fastmath");
  ops.acceptAttributes("vector.multi_reduction vector.reduction", "kind");
  ops.acceptAttributes("vector.transpose", "permutation");
  ops.acceptAttributes("vector.constant_mask", "mask_dim_sizes");
  ops.acceptAttributes("vector.extract vector.insert", "static_position");
  ops.acceptAttributes(
      "vector.extract_strided_slice vector.insert_strided_slice",
      "offsets sizes strides");
  ops.acceptAttributes("vector.multi_reduction", "reduction_dims");
  ops.acceptAttributes("vector.print", "punctuation stringLiteral");
  ops.acceptAttributes("vector.shuffle", "mask");
  ops.acceptAttributes("vector.transfer_read vector.transfer_write",
                       "in_bounds permutation_map");
}

} // namespace loopfuzz::interpreter
