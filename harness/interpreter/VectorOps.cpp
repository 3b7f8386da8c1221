// The vector ops that do not touch memory, and their twins for tensors.

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "harness/interpreter/Scalars.h"

using namespace mlir;

namespace loopfuzz::interpreter {

static ArrayRef<int64_t> getShape(Value value) {
  auto shaped = dyn_cast<ShapedType>(value.getType());
  return shaped ? shaped.getShape() : ArrayRef<int64_t>();
}

static int64_t getPosition(ArrayRef<int64_t> index, Value value) {
  return dot(index, getRowMajorStrides(getShape(value)));
}

namespace {
/// Where a lane of a result comes from. A negative position gives poison.
struct Lane {
  Value operand;
  int64_t position;
};
} // namespace

/// Most vector ops only move lanes, in a way that is known before they run.
static void
emitShuffle(Decoder &d, Operation *op,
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

static void emitExtract(Decoder &d, Operation *op, Slots index) {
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

static void emitInsert(Decoder &d, Operation *op, Slots index) {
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

void addVectorOps(Handlers &handlers) {
  handlers["vector.broadcast"] = decodeBroadcast;
  handlers["vector.transpose"] = decodeVectorTranspose;
  handlers["vector.shuffle"] = decodeShuffle;
  handlers["vector.extract_strided_slice"] = decodeExtractStrided;
  handlers["vector.insert_strided_slice"] = decodeInsertStrided;
  handlers["vector.step"] = decodeStep;
  handlers["vector.shape_cast"] = [](Decoder &d, Operation *op) {
    emitShuffle(d, op, [&](ArrayRef<int64_t>, int64_t position) {
      return Lane{op->getOperand(0), position};
    });
  };
  for (StringRef name : {"vector.from_elements", "tensor.from_elements"})
    handlers[name] = [](Decoder &d, Operation *op) {
      emitShuffle(d, op, [&](ArrayRef<int64_t>, int64_t position) {
        return Lane{op->getOperand(position), 0};
      });
    };
  handlers["vector.to_elements"] = [](Decoder &d, Operation *op) {
    d.emit([source = d.shaped(op->getOperand(0)),
            results = d.slots(op->getResults())](Machine &m) {
      if (const Aggregate *lanes = m.open(source))
        for (auto [result, lane] : llvm::zip(results, lanes->elements))
          m[result] = lane;
    });
  };
  handlers["vector.extract"] = [](Decoder &d, Operation *op) {
    emitExtract(d, op,
                d.mixed(cast<vector::ExtractOp>(op).getStaticPosition(),
                        op->getOperands().drop_front()));
  };
  handlers["vector.insert"] = [](Decoder &d, Operation *op) {
    emitInsert(d, op,
               d.mixed(cast<vector::InsertOp>(op).getStaticPosition(),
                       op->getOperands().drop_front(2)));
  };
  handlers["tensor.extract"] = [](Decoder &d, Operation *op) {
    emitExtract(d, op, d.slots(op->getOperands().drop_front()));
  };
  handlers["tensor.insert"] = [](Decoder &d, Operation *op) {
    emitInsert(d, op, d.slots(op->getOperands().drop_front(2)));
  };
  handlers["vector.create_mask"] = [](Decoder &d, Operation *op) {
    emitMask(d, op, d.slots(op->getOperands()));
  };
  handlers["vector.constant_mask"] = [](Decoder &d, Operation *op) {
    emitMask(d, op,
             d.mixed(cast<vector::ConstantMaskOp>(op).getMaskDimSizes(), {}));
  };
  handlers["vector.reduction"] = [](Decoder &d, Operation *op) {
    emitReduction(d, op, cast<vector::ReductionOp>(op).getKind(),
                  SmallVector<bool>(getShape(op->getOperand(0)).size(), true));
  };
  handlers["vector.multi_reduction"] = [](Decoder &d, Operation *op) {
    auto reduction = cast<vector::MultiDimReductionOp>(op);
    // MLIR's folder ignores the accumulator of such an op, on purpose.
    if (reduction.getReductionDims().empty())
      d.emit([](Machine &m) {
        m.ruleOut(Rule::NoStatedMeaning, "reduces no dimension");
      });
    emitReduction(d, op, reduction.getKind(), reduction.getReductionMask());
  };
}

} // namespace loopfuzz::interpreter
