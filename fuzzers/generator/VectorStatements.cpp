// Chains of ops that rearrange small vectors. Folders look through such chains.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace loopfuzz;

static constexpr int64_t maxLanes = 24;

Shape loopfuzz::pickSmallShape(ProgramBuilder &b) {
  Shape shape(b.random.oneOf({1, 1, 2, 2, 2, 3}));
  for (int64_t &size : shape)
    size = shape.size() == 3 ? b.random.between(1, 2) + b.percent(15)
                             : b.random.oneOf({1, 2, 2, 3, 4});
  return shape;
}

Shape loopfuzz::factorize(ProgramBuilder &b, int64_t count) {
  Shape shape = {count};
  for (int left = b.random.below(3); left--;) {
    int64_t factor = b.random.oneOf({1, 2, 2, 3, 4});
    factor = shape[0] % factor == 0 ? factor : 1;
    shape[0] /= factor;
    shape.push_back(factor);
  }
  b.random.shuffle(shape);
  return shape;
}

Values loopfuzz::pickScalars(ProgramBuilder &b, ShapedType type) {
  Values few, all;
  while (few.size() < 4)
    few.push_back(b.scalar(type.getElementType()));
  while (int64_t(all.size()) < type.getNumElements())
    all.push_back(b.random.pick(few));
  return all;
}

static Value makeVector(ProgramBuilder &b, VectorType type) {
  if (Value old = b.pickValue([&](Value v) { return v.getType() == type; });
      old && b.percent(50))
    return old;
  if (Value argument = b.percent(35) ? b.addArgument(type) : Value())
    return argument;
  if (type.getRank() == 1 && type.getElementType().isIndex() && b.percent(50))
    return vector::StepOp::create(b, type);
  switch (b.random.weighted({4, 2, 2})) {
  case 0:
    return b.orPoison(arith::ConstantOp::create(b, b.makeContents(type)));
  case 1:
    return vector::BroadcastOp::create(b, type,
                                       b.scalar(type.getElementType()));
  default:
    return vector::FromElementsOp::create(b, type, pickScalars(b, type));
  }
}

/// A position in the first `count` dimensions.
static SmallVector<OpFoldResult>
pickPosition(ProgramBuilder &b, ArrayRef<int64_t> shape, size_t count) {
  SmallVector<OpFoldResult> position;
  for (int64_t size : shape.take_front(count))
    position.push_back(b.indexOrAttr(b.random.below(size), 15));
  return position;
}

/// Shrinks `sizes` to those of a part, and returns where that starts.
static Shape pickPart(ProgramBuilder &b, MutableArrayRef<int64_t> sizes) {
  Shape offsets;
  for (int64_t &size : sizes) {
    int64_t part = b.percent(35) ? size : b.random.between(1, size);
    offsets.push_back(b.random.between(0, size - part));
    size = part;
  }
  return offsets;
}

static Value broadcast(ProgramBuilder &b, Value lanes, Shape shape) {
  for (int64_t &size : shape)
    size += size == 1 && b.percent(50);
  if (shape.size() < 3 && (shape.empty() || b.percent(70)))
    shape.insert(shape.begin(), b.random.between(1, 3));
  if (ShapedType::getNumElements(shape) > maxLanes)
    return lanes;
  return vector::BroadcastOp::create(
      b, VectorType::get(shape, getElementTypeOrSelf(lanes)), lanes);
}

static Value shuffle(ProgramBuilder &b, Value lanes) {
  auto type = cast<VectorType>(lanes.getType());
  VectorType otherType =
      VectorType::Builder(type).setDim(0, b.random.between(1, 3));
  Shape picks(type.getRank() == 1 ? b.random.between(1, 5)
                                  : type.getDimSize(0));
  int64_t start = b.random.oneOf<int64_t>({0, type.getDimSize(0)});
  bool isRun = b.percent(30);
  for (int64_t &pick : picks)
    pick = (isRun ? start++ : b.random.below(64)) %
           (type.getDimSize(0) + otherType.getDimSize(0));
  return vector::ShuffleOp::create(b, lanes, makeVector(b, otherType), picks);
}

static Value reduceLanes(ProgramBuilder &b, Value lanes) {
  using Kind = vector::CombiningKind;
  auto type = cast<VectorType>(lanes.getType());
  Type element = type.getElementType();
  Kind kind = isa<FloatType>(element)
                  ? b.random.oneOf({Kind::ADD, Kind::MAXIMUMF, Kind::MINNUMF})
                  : b.random.oneOf({Kind::ADD, Kind::MUL, Kind::XOR, Kind::AND,
                                    Kind::MINSI, Kind::MAXUI});
  if (type.getRank() == 1 && b.percent(60))
    return vector::ReductionOp::create(
        b, kind, lanes, b.percent(50) ? b.scalar(element) : Value());
  SmallVector<bool> isReduced;
  Shape left;
  for (int64_t size : type.getShape())
    if (!isReduced.emplace_back(b.percent(55)))
      left.push_back(size);
  Value start = left.empty() ? b.scalar(element)
                             : makeVector(b, VectorType::get(left, element));
  return vector::MultiDimReductionOp::create(b, lanes, start, isReduced, kind);
}

/// Takes and gives a vector or a scalar.
static Value rearrange(ProgramBuilder &b, Value lanes) {
  auto type = dyn_cast<VectorType>(lanes.getType());
  if (!type)
    return broadcast(b, lanes, {});
  Shape shape(type.getShape());
  Type element = type.getElementType();
  size_t count = b.random.between(1, shape.size());
  auto withShape = [&](ArrayRef<int64_t> sizes) {
    return VectorType::get(sizes, element);
  };
  switch (b.random.weighted({4, 4, 3, 5, 4, 3, 3, 2, 2, 1, 1, 2})) {
  case 0:
    return vector::TransposeOp::create(
        b, lanes, llvm::to_vector_of<int64_t>(b.random.order(shape.size())));
  case 1:
    return vector::ShapeCastOp::create(
        b, withShape(factorize(b, type.getNumElements())), lanes);
  case 2:
    return broadcast(b, lanes, shape);
  case 3:
    return vector::ExtractOp::create(b, lanes, pickPosition(b, shape, count));
  case 4: {
    Value part =
        count == shape.size()
            ? b.scalar(element)
            : makeVector(b, withShape(ArrayRef(shape).drop_front(count)));
    return vector::InsertOp::create(b, part, lanes,
                                    pickPosition(b, shape, count));
  }
  case 5: {
    shape.truncate(count);
    Shape offsets = pickPart(b, shape);
    return vector::ExtractStridedSliceOp::create(b, lanes, offsets, shape,
                                                 Shape(count, 1));
  }
  case 6: {
    Shape offsets = pickPart(b, shape);
    Value part = makeVector(b, withShape(ArrayRef(shape).take_back(count)));
    return vector::InsertStridedSliceOp::create(b, part, lanes, offsets,
                                                Shape(count, 1));
  }
  case 7:
    return shuffle(b, lanes);
  case 8:
    return reduceLanes(b, lanes);
  case 9: {
    Values parts = vector::ToElementsOp::create(b, lanes).getResults();
    if (b.percent(50))
      std::swap(parts.front(), parts[b.random.below(parts.size())]);
    return vector::FromElementsOp::create(
        b, withShape(factorize(b, parts.size())), parts);
  }
  case 10: {
    Value mask = makeMask(b, type.clone(b.getI1Type()));
    return arith::SelectOp::create(b, mask, lanes, makeVector(b, type));
  }
  default:
    break;
  }
  Value other = makeVector(b, type);
  if (isa<FloatType>(element))
    return b.binary(b.random.oneOf({"addf", "mulf"}), lanes, other);
  if (b.percent(40))
    return arith::CmpIOp::create(b, arith::CmpIPredicate(b.random.below(10)),
                                 lanes, other);
  return b.binary(b.random.oneOf({"addi", "subi", "muli", "xori", "minsi"}),
                  lanes, other);
}

Value loopfuzz::makeMask(ProgramBuilder &b, VectorType type) {
  Shape ends;
  for (int64_t size : type.getShape())
    ends.push_back(b.random.between(1, size));
  if (b.percent(35))
    return vector::ConstantMaskOp::create(b, type, ends);
  Values values;
  for (int64_t end : ends)
    values.push_back(b.percent(60)
                         ? b.index(end + b.random.oneOf({0, 0, -2, 2}))
                         : b.materialize(b.pickTerm(/*affine=*/false)));
  return vector::CreateMaskOp::create(b, type, values);
}

void loopfuzz::observeVector(ProgramBuilder &b, Value lanes) {
  auto type = dyn_cast<VectorType>(lanes.getType());
  if (!type || (b.percent(60) && b.addResult(lanes)))
    return;
  do
    vector::ExtractOp::create(b, lanes,
                              pickPosition(b, type.getShape(), type.getRank()));
  while (b.percent(50));
}

void loopfuzz::emitVectorChain(ProgramBuilder &b) {
  auto type = VectorType::get(pickSmallShape(b),
                              b.percent(10) ? b.getIndexType() : b.elementType);
  Value lanes = b.percent(12) ? makeMask(b, type.clone(b.getI1Type()))
                              : makeVector(b, type);
  for (int left = b.random.between(2, 5); left--;)
    lanes = rearrange(b, lanes);
  observeVector(b, lanes);
}
