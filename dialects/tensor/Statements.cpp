// Loops that carry tensors, and chains of slices and reshapes.

#include "dialects/tensor/Parts.h"

#include "fuzzers/generator/Lanes.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace loopfuzz;

/// Changes one element of `tensor` through a slice, and returns that slice.
static Value changeSlice(ProgramBuilder &b, Value tensor, Value position) {
  OpFoldResult one = b.getIndexAttr(1);
  Value slice = tensor::ExtractSliceOp::create(b, tensor,
                                               ArrayRef<OpFoldResult>(position),
                                               ArrayRef(one), ArrayRef(one));
  if (b.percent(30))
    tensor::DimOp::create(b, tensor, b.scalars.index(0));
  Value old = tensor::ExtractOp::create(b, slice, b.scalars.index(0));
  return tensor::InsertOp::create(
      b, b.scalars.combine(old, b.scalars.compute(old.getType())), slice,
      b.scalars.index(0));
}

static void emitTensorLoop(ProgramBuilder &b) {
  int64_t size = b.random.between(1, 4);
  auto type = RankedTensorType::get(size, b.elementType);
  Value tensor = arith::ConstantOp::create(b, b.buffers.makeContents(type));
  if (Value argument = b.percent(25) ? b.function.addArgument(
                                           type.clone(ShapedType::kDynamic))
                                     : Value())
    tensor = argument;
  else if (b.percent(50))
    tensor =
        tensor::CastOp::create(b, type.clone(ShapedType::kDynamic), tensor);
  OpFoldResult one = b.getIndexAttr(1);
  int64_t trips = b.random.between(b.has(Feature::EmptyThings) ? 0 : 1, size);
  if (b.percent(50)) {
    OpFoldResult end = b.getIndexAttr(trips);
    if (b.sometimes(Feature::DynamicBounds, 40))
      end = b.indices.dynamicIndex({0, size});
    auto forall = scf::ForallOp::create(b, ArrayRef(end), tensor, std::nullopt);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(forall.getBody());
    Value position = forall.getInductionVar(0);
    Value shared = forall.getRegionIterArgs().front();
    Value slice = changeSlice(b, b.percent(70) ? shared : tensor, position);
    b.flow.observeUnused();
    b.setInsertionPointToStart(forall.getTerminator().getBody());
    if (b.percent(90))
      tensor::ParallelInsertSliceOp::create(b, slice, shared,
                                            ArrayRef<OpFoldResult>(position),
                                            ArrayRef(one), ArrayRef(one));
    tensor = forall.getResult(0);
  } else {
    auto body = [&](ValueRange indices, ValueRange carried) {
      Value position = b.scalars.convert(indices[0], b.getIndexType());
      return Values{tensor::InsertSliceOp::create(
          b, changeSlice(b, carried[0], position), carried[0],
          ArrayRef<OpFoldResult>(position), ArrayRef(one), ArrayRef(one))};
    };
    tensor =
        b.loops.buildNest(LoopKind::Scf, b.loops.upTo(trips), tensor, body)
            ->getResult(0);
  }
  if (b.percent(60))
    tensor::DimOp::create(b, tensor, b.scalars.index(0));
  do
    tensor::ExtractOp::create(
        b, tensor, b.indices.materialize(b.indices.makeSubscript(size)));
  while (b.percent(40));
}

static Value makeEmptyTensor(ProgramBuilder &b) {
  Values sizes = {b.indices.dynamicIndex({1, 4}),
                  b.indices.disguise(b.random.between(1, 3))};
  return tensor::EmptyOp::create(
      b, {ShapedType::kDynamic, ShapedType::kDynamic}, b.elementType, sizes);
}

static void askForSize(ProgramBuilder &b, Value tensor) {
  tensor::DimOp::create(b, tensor, b.scalars.index(b.random.below(2)));
}

/// A tensor of the same type, which may or may not have the same sizes.
static Value reshapeTensor(ProgramBuilder &b, Value tensor, unsigned depth) {
  OpFoldResult zero = b.getIndexAttr(0), one = b.getIndexAttr(1);
  SmallVector<OpFoldResult> zeros(2, zero), ones(2, one);
  auto type = cast<RankedTensorType>(tensor.getType());
  switch (b.random.below(depth < 2 ? 6 : 4)) {
  case 0:
    return makeEmptyTensor(b);
  case 1: {
    SmallVector<OpFoldResult> sizes = {
        b.indices.disguise(1), Value(tensor::DimOp::create(b, tensor, 1))};
    return tensor::ExtractSliceOp::create(b, type, tensor, zeros, sizes, ones);
  }
  case 2: {
    Value cell =
        tensor::EmptyOp::create(b, ArrayRef<int64_t>{1, 1}, b.elementType);
    return tensor::InsertSliceOp::create(b, cell, tensor, zeros, ones, ones);
  }
  case 3: {
    // The same elements, with the sizes swapped.
    SmallVector<ReassociationIndices> groups = {{0, 1}};
    SmallVector<OpFoldResult> sizes = {
        Value(tensor::DimOp::create(b, tensor, 1)),
        Value(tensor::DimOp::create(b, tensor, 0))};
    Value flat = tensor::CollapseShapeOp::create(b, tensor, groups);
    if (b.percent(50))
      tensor::DimOp::create(b, flat, 0);
    return tensor::ExpandShapeOp::create(b, type, flat, groups, sizes);
  }
  default:
    break;
  }
  Values inits = {tensor};
  if (b.percent(40))
    inits.push_back(makeEmptyTensor(b));
  auto body = [&](ValueRange, ValueRange carried) {
    if (b.percent(50))
      askForSize(b, carried[0]);
    Values next(carried);
    next[0] = reshapeTensor(b, next[0], depth + 1);
    if (b.percent(40))
      std::swap(next.front(), next.back());
    return next;
  };
  return b.loops
      .buildNest(LoopKind::Scf, b.loops.upTo(b.random.between(0, 3)), inits,
                 body)
      ->getResult(0);
}

/// Only the sizes of these tensors are looked at.
static void emitTensorShapes(ProgramBuilder &b) {
  Value tensor = makeEmptyTensor(b);
  do {
    tensor = reshapeTensor(b, tensor, 0);
    askForSize(b, tensor);
  } while (b.remainingOps > 0 && b.percent(45));
}

namespace {
/// A tensor whose sizes are known here, though its type may hide them.
class TensorChain {
public:
  explicit TensorChain(ProgramBuilder &b)
      : b(b), shape(pickSmallShape(b)), tensor(makeTensor(shape)) {}
  void step();
  void observe();

private:
  Value makeTensor(ArrayRef<int64_t> sizes);
  Value hideSizes(Value value, ArrayRef<int64_t> sizes);
  Values pickElement();
  void slice();
  void expand();
  void collapse();
  void transfer();

  ProgramBuilder &b;
  Shape shape;
  Value tensor;
};
} // namespace

Value TensorChain::makeTensor(ArrayRef<int64_t> sizes) {
  auto type = RankedTensorType::get(sizes, b.elementType);
  if (Value argument = b.percent(40) ? b.function.addArgument(type) : Value())
    return argument;
  switch (b.random.weighted({4, 2, 1, 1})) {
  case 0:
    return arith::ConstantOp::create(b, b.buffers.makeContents(type));
  case 1:
    return tensor::FromElementsOp::create(b, type, pickScalars(b, type));
  case 2:
    return tensor::SplatOp::create(b, b.scalars.pick(b.elementType), type);
  default:
    break;
  }
  Value seed = b.scalars.pick(b.elementType);
  auto op = tensor::GenerateOp::create(b, type, ValueRange());
  OpBuilder::InsertionGuard guard(b);
  Block *body = b.createBlock(&op.getBody(), {},
                              SmallVector<Type>(sizes.size(), b.getIndexType()),
                              SmallVector<Location>(sizes.size(), b.getLoc()));
  for (Value position : body->getArguments())
    seed = b.scalars.combine(seed, position);
  tensor::YieldOp::create(b, seed);
  return op;
}

Value TensorChain::hideSizes(Value value, ArrayRef<int64_t> sizes) {
  Shape shown(sizes);
  for (int64_t &size : shown)
    if (b.percent(45))
      size = ShapedType::kDynamic;
  return tensor::CastOp::create(b, RankedTensorType::get(shown, b.elementType),
                                value);
}

Values TensorChain::pickElement() {
  Values indices;
  for (int64_t size : shape)
    indices.push_back(
        b.percent(80) ? b.scalars.index(b.random.below(size))
                      : b.indices.materialize(b.indices.makeSubscript(size)));
  return indices;
}

/// Takes a slice, or puts one in, and at times then takes the same again.
void TensorChain::slice() {
  SmallVector<OpFoldResult> offsets, sizes, strides;
  Shape part, shown;
  for (int64_t extent : shape) {
    int64_t stride = b.percent(20) ? 2 : 1, most = (extent - 1) / stride + 1;
    int64_t size = b.percent(40) ? most : b.random.between(1, most);
    offsets.push_back(b.indices.indexOrAttr(
        b.random.below(extent - (size - 1) * stride), 20));
    sizes.push_back(b.indices.indexOrAttr(size, 15));
    strides.push_back(b.indices.indexOrAttr(stride, 10));
    bool isStatic = isa<Attribute>(sizes.back());
    if (isStatic && size == 1 && b.percent(50))
      continue;
    part.push_back(size);
    shown.push_back(isStatic ? size : ShapedType::kDynamic);
  }
  auto type = RankedTensorType::get(shown, b.elementType);
  auto take = [&] {
    return tensor::ExtractSliceOp::create(b, type, tensor, offsets, sizes,
                                          strides);
  };
  bool inserts = b.percent(50);
  for (int left = inserts ? b.random.oneOf({1, 1, 2}) : 0; left--;) {
    Value source = b.percent(20) ? take() : makeTensor(part);
    if (source.getType() != type)
      source = tensor::CastOp::create(b, type, source);
    tensor = tensor::InsertSliceOp::create(b, source, tensor, offsets, sizes,
                                           strides);
    if (b.percent(25) && !offsets.empty())
      offsets[b.random.below(offsets.size())] = b.getIndexAttr(0);
  }
  if (!inserts || b.percent(40)) {
    tensor = take();
    shape = part;
  }
}

void TensorChain::expand() {
  auto type = cast<RankedTensorType>(tensor.getType());
  SmallVector<ReassociationIndices> groups;
  SmallVector<OpFoldResult> sizes;
  Shape expanded;
  for (auto [dim, extent] : llvm::enumerate(shape)) {
    groups.emplace_back();
    for (int64_t size :
         expanded.size() < 3 ? factorize(b, extent) : Shape{extent}) {
      sizes.push_back(b.indices.indexOrAttr(size, !type.isDynamicDim(dim) ? 0
                                                  : groups.back().empty()
                                                      ? 100
                                                      : 30));
      groups.back().push_back(expanded.size());
      expanded.push_back(size);
    }
  }
  if (expanded.size() == shape.size())
    return;
  tensor = tensor::ExpandShapeOp::create(
      b, type.clone(decomposeMixedValues(sizes).first), tensor, groups, sizes);
  shape = expanded;
}

void TensorChain::collapse() {
  SmallVector<ReassociationIndices> groups;
  Shape collapsed;
  for (auto [dim, size] : llvm::enumerate(shape)) {
    if (groups.empty() || b.percent(35)) {
      groups.emplace_back();
      collapsed.push_back(1);
    }
    groups.back().push_back(dim);
    collapsed.back() *= size;
  }
  if (collapsed.size() == shape.size())
    return;
  tensor = tensor::CollapseShapeOp::create(b, tensor, groups);
  shape = collapsed;
}

/// Writes and reads of vectors that may or may not overlap.
void TensorChain::transfer() {
  if (shape.empty())
    return;
  size_t rank = b.random.between(1, std::min<size_t>(shape.size(), 2));
  Shape widths(ArrayRef(shape).take_back(rank));
  for (int64_t &width : widths)
    width = b.percent(50) ? width : b.random.between(1, width + 1);
  auto type = VectorType::get(widths, b.elementType);
  Values start(shape.size(), b.scalars.index(0));
  Value lanes;
  for (int left = b.random.between(2, 4); left--;) {
    if (b.percent(35))
      start = pickElement();
    SmallVector<unsigned> order = b.random.order(shape.size(), 20);
    auto dims = AffineMapAttr::get(AffineMap::getMultiDimMapWithTargets(
        shape.size(), ArrayRef(order).take_back(rank), b.getContext()));
    ArrayAttr inBounds = b.getBoolArrayAttr(SmallVector<bool>(rank, false));
    Value mask = b.percent(20) ? makeMask(b, vector::inferTransferOpMaskType(
                                                 type, dims.getValue()))
                               : Value();
    if (lanes && b.percent(60))
      tensor = vector::TransferWriteOp::create(b, lanes, tensor, start, dims,
                                               mask, inBounds)
                   .getResult();
    else
      lanes = vector::TransferReadOp::create(
          b, type, b.percent(lanes ? 100 : 50) ? tensor : makeTensor(shape),
          start, dims, b.scalars.pick(b.elementType), mask, inBounds);
  }
  observeVector(b, lanes);
}

void TensorChain::step() {
  switch (b.random.weighted({6, 3, 3, 3, 2, 3})) {
  case 0:
    return slice();
  case 1:
    return expand();
  case 2:
    return collapse();
  case 3:
    tensor = hideSizes(tensor, shape);
    return;
  case 4: {
    Value element = b.scalars.pick(b.elementType);
    tensor = tensor::InsertOp::create(b, element, tensor, pickElement());
    return;
  }
  default:
    return transfer();
  }
}

void TensorChain::observe() {
  if (!shape.empty() && b.percent(40))
    tensor::DimOp::create(b, tensor,
                          b.scalars.index(b.random.below(shape.size())));
  if (b.percent(50) && b.function.addResult(tensor))
    return;
  do
    tensor::ExtractOp::create(b, tensor, pickElement());
  while (b.percent(50));
}

static void emitTensorChain(ProgramBuilder &b) {
  TensorChain chain(b);
  for (int left = b.random.between(2, 4); left--;)
    chain.step();
  chain.observe();
}

void loopfuzz::addTensorStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Tensors)
      .add(emitTensorShapes, 5, Statement::Nests)
      .add(emitTensorLoop, 8, Statement::Nests);
  fuzzer.construct(Feature::TensorChains)
      .richInFolders()
      .add(emitTensorChain, 8);
}
