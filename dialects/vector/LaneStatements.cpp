// Chains of ops that rearrange small vectors. Folders look through such chains.

#include "dialects/vector/Parts.h"

#include "fuzzers/generator/Lanes.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace loopfuzz;

static constexpr int64_t maxLanes = 24;

static Value makeVector(ProgramBuilder &b, VectorType type) {
  if (Value old =
          b.scope.pickValue([&](Value v) { return v.getType() == type; });
      old && b.percent(50))
    return old;
  if (Value argument = b.percent(35) ? b.function.addArgument(type) : Value())
    return argument;
  if (type.getRank() == 1 && type.getElementType().isIndex() && b.percent(50))
    return vector::StepOp::create(b, type);
  switch (b.random.weighted({4, 2, 2})) {
  case 0:
    return b.scalars.orPoison(
        arith::ConstantOp::create(b, b.buffers.makeContents(type)));
  case 1:
    return vector::BroadcastOp::create(b, type,
                                       b.scalars.pick(type.getElementType()));
  default:
    return vector::FromElementsOp::create(b, type, pickScalars(b, type));
  }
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
        b, kind, lanes, b.percent(50) ? b.scalars.pick(element) : Value());
  SmallVector<bool> isReduced;
  Shape left;
  for (int64_t size : type.getShape())
    if (!isReduced.emplace_back(b.percent(55)))
      left.push_back(size);
  Value start = left.empty() ? b.scalars.pick(element)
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
            ? b.scalars.pick(element)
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
    return b.scalars.binary(b.random.oneOf({"addf", "mulf"}), lanes, other);
  if (b.percent(40))
    return arith::CmpIOp::create(b, arith::CmpIPredicate(b.random.below(10)),
                                 lanes, other);
  return b.scalars.binary(
      b.random.oneOf({"addi", "subi", "muli", "xori", "minsi"}), lanes, other);
}

static void emitVectorChain(ProgramBuilder &b) {
  auto type = VectorType::get(pickSmallShape(b),
                              b.percent(10) ? b.getIndexType() : b.elementType);
  Value lanes = b.percent(12) ? makeMask(b, type.clone(b.getI1Type()))
                              : makeVector(b, type);
  for (int left = b.random.between(2, 5); left--;)
    lanes = rearrange(b, lanes);
  observeVector(b, lanes);
}

void loopfuzz::addVectorLaneStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::VectorChains)
      .richInFolders()
      .add(emitVectorChain, 8);
}
