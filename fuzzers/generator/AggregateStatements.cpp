// Statements on vectors and tensors.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
/// Where a vector lies in a buffer, and the kind of op that moves it.
struct Tile {
  enum Style { Affine, Plain, Masked, Transfer };
  Access start;
  Style style = Plain;
  AffineMap dims;
  SmallVector<bool> inBounds;
  Value mask;
};
} // namespace

static Value makeMask(ProgramBuilder &b, VectorType type) {
  SmallVector<int64_t> ends;
  Values values;
  for (int64_t size : type.getShape())
    ends.push_back(b.random.between(1, size));
  if (b.percent(35))
    return vector::ConstantMaskOp::create(b, type, ends);
  for (int64_t end : ends)
    values.push_back(b.percent(50)
                         ? b.index(end)
                         : b.materialize(b.pickTerm(/*affine=*/false)));
  return vector::CreateMaskOp::create(b, type, values);
}

/// Nothing if `buffer` has no room for such a vector.
static std::optional<Tile> pickTile(ProgramBuilder &b, Value buffer,
                                    VectorType type, bool forWriting) {
  Tile tile{b.findAccess(buffer, forWriting)};
  Exprs &subscripts = tile.start.subscripts;
  if (!tile.start || tile.start.getType() != type.getElementType() ||
      int64_t(subscripts.size()) < type.getRank())
    return std::nullopt;
  tile.style =
      Tile::Style(b.random.weighted({b.prefersAffine() ? 8U : 0U, 3, 2, 5}));
  if (!cast<MemRefType>(buffer.getType()).isLastDimUnitStride())
    tile.style = Tile::Transfer;
  bool isTransfer = tile.style == Tile::Transfer;

  // Only a transfer can be transposed, repeat an element, or overhang an end.
  SmallVector<unsigned> order =
      b.random.order(subscripts.size(), isTransfer ? 30 : 0);
  Values indices = b.getLoopIndices();
  Exprs dims;
  for (auto [dim, width] :
       llvm::zip(ArrayRef(order).take_back(type.getRank()), type.getShape())) {
    bool repeats = isTransfer && !forWriting && b.percent(10);
    tile.inBounds.push_back(!isTransfer || repeats || b.percent(55));
    dims.push_back(repeats ? b.number(0) : b.getAffineDimExpr(dim));
    int64_t starts = b.ranges.extentOf(buffer, dim).lo -
                     (tile.inBounds.back() ? width - 1 : 0);
    if (starts < 1)
      return std::nullopt;
    subscripts[dim] = b.makeSubscript(
        starts, indices.empty() ? Value() : b.random.pick(indices));
  }
  tile.dims = AffineMap::get(subscripts.size(), 0, dims, b.getContext());
  if (tile.style == Tile::Affine && !b.isAffine(subscripts))
    tile.style = Tile::Plain;
  if (tile.style == Tile::Masked)
    tile.mask = makeMask(b, type.clone(b.getI1Type()));
  else if (isTransfer && tile.dims.isProjectedPermutation() && b.percent(20))
    tile.mask = makeMask(b, vector::inferTransferOpMaskType(type, tile.dims));
  return tile;
}

static Value readTile(ProgramBuilder &b, const Tile &tile, VectorType type) {
  Value buffer = tile.start.buffer;
  if (tile.style == Tile::Affine) {
    auto [map, operands] = b.bind(tile.start.subscripts);
    return affine::AffineVectorLoadOp::create(b, type, buffer, map, operands);
  }
  Values indices = b.materialize(tile.start.subscripts);
  if (tile.style == Tile::Plain)
    return vector::LoadOp::create(b, type, buffer, indices);
  Value padding = b.scalar(type.getElementType());
  if (tile.style == Tile::Masked)
    return vector::MaskedLoadOp::create(
        b, type, buffer, indices, tile.mask,
        vector::BroadcastOp::create(b, type, padding));
  return vector::TransferReadOp::create(
      b, type, buffer, indices, AffineMapAttr::get(tile.dims), padding,
      tile.mask, b.getBoolArrayAttr(tile.inBounds));
}

static void writeTile(ProgramBuilder &b, const Tile &tile, Value lanes) {
  Value buffer = tile.start.buffer;
  if (tile.style == Tile::Affine) {
    auto [map, operands] = b.bind(tile.start.subscripts);
    affine::AffineVectorStoreOp::create(b, lanes, buffer, map, operands);
    return;
  }
  Values indices = b.materialize(tile.start.subscripts);
  if (tile.style == Tile::Plain)
    vector::StoreOp::create(b, lanes, buffer, indices);
  else if (tile.style == Tile::Masked)
    vector::MaskedStoreOp::create(b, buffer, indices, tile.mask, lanes);
  else
    vector::TransferWriteOp::create(b, lanes, buffer, indices,
                                    AffineMapAttr::get(tile.dims), tile.mask,
                                    b.getBoolArrayAttr(tile.inBounds));
}

void loopfuzz::emitVectorAccess(ProgramBuilder &b) {
  Value buffer = b.pickBuffer(/*forWriting=*/true);
  auto bufferType = buffer ? cast<MemRefType>(buffer.getType()) : MemRefType();
  if (!buffer || bufferType.getElementType().isInteger(1))
    return;
  SmallVector<int64_t> shape = {b.random.oneOf({1, 2, 2, 3, 4})};
  if (bufferType.getRank() > 1 && b.percent(35))
    shape.insert(shape.begin(), b.random.between(1, 2));
  Type element = bufferType.getElementType();
  auto type = VectorType::get(shape, element);
  std::optional<Tile> target = pickTile(b, buffer, type, /*forWriting=*/true);
  if (!target)
    return;
  std::optional<Tile> source =
      b.percent(85) ? pickTile(b, b.pickBuffer(), type, /*forWriting=*/false)
                    : std::nullopt;
  Value lanes = source
                    ? readTile(b, *source, type)
                    : vector::BroadcastOp::create(b, type, b.compute(element));
  if (b.percent(40))
    lanes = b.binary(isa<FloatType>(element) ? "addf" : "addi", lanes, lanes);
  if (b.percent(20)) {
    for (int64_t &size : shape)
      size = b.random.below(size);
    vector::ExtractOp::create(b, lanes, shape);
  }
  writeTile(b, *target, lanes);
}

/// Changes one element of `tensor` through a slice, and returns that slice.
static Value changeSlice(ProgramBuilder &b, Value tensor, Value position) {
  OpFoldResult one = b.getIndexAttr(1);
  Value slice = tensor::ExtractSliceOp::create(b, tensor,
                                               ArrayRef<OpFoldResult>(position),
                                               ArrayRef(one), ArrayRef(one));
  if (b.percent(30))
    tensor::DimOp::create(b, tensor, b.index(0));
  Value old = tensor::ExtractOp::create(b, slice, b.index(0));
  return tensor::InsertOp::create(b, b.combine(old, b.compute(old.getType())),
                                  slice, b.index(0));
}

void loopfuzz::emitTensorLoop(ProgramBuilder &b) {
  int64_t size = b.random.between(1, 4);
  auto type = RankedTensorType::get(size, b.elementType);
  Value tensor = arith::ConstantOp::create(b, b.makeContents(type));
  if (Value argument = b.percent(25)
                           ? b.addArgument(type.clone(ShapedType::kDynamic))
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
      end = b.dynamicIndex({0, size});
    auto forall = scf::ForallOp::create(b, ArrayRef(end), tensor, std::nullopt);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(forall.getBody());
    Value position = forall.getInductionVar(0);
    Value shared = forall.getRegionIterArgs().front();
    Value slice = changeSlice(b, b.percent(70) ? shared : tensor, position);
    b.observeUnused();
    b.setInsertionPointToStart(forall.getTerminator().getBody());
    if (b.percent(90))
      tensor::ParallelInsertSliceOp::create(b, slice, shared,
                                            ArrayRef<OpFoldResult>(position),
                                            ArrayRef(one), ArrayRef(one));
    tensor = forall.getResult(0);
  } else {
    auto body = [&](ValueRange indices, ValueRange carried) {
      Value position = b.convert(indices[0], b.getIndexType());
      return Values{tensor::InsertSliceOp::create(
          b, changeSlice(b, carried[0], position), carried[0],
          ArrayRef<OpFoldResult>(position), ArrayRef(one), ArrayRef(one))};
    };
    tensor =
        b.buildNest(LoopKind::Scf, b.upTo(trips), tensor, body)->getResult(0);
  }
  if (b.percent(60))
    tensor::DimOp::create(b, tensor, b.index(0));
  do
    tensor::ExtractOp::create(b, tensor, b.materialize(b.makeSubscript(size)));
  while (b.percent(40));
}

static Value makeEmptyTensor(ProgramBuilder &b) {
  Values sizes = {b.dynamicIndex({1, 4}), b.disguise(b.random.between(1, 3))};
  return tensor::EmptyOp::create(
      b, {ShapedType::kDynamic, ShapedType::kDynamic}, b.elementType, sizes);
}

static void askForSize(ProgramBuilder &b, Value tensor) {
  tensor::DimOp::create(b, tensor, b.index(b.random.below(2)));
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
        b.disguise(1), Value(tensor::DimOp::create(b, tensor, 1))};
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
  return b
      .buildNest(LoopKind::Scf, b.upTo(b.random.between(0, 3)), inits, body)
      ->getResult(0);
}

/// Only the sizes of these tensors are looked at.
void loopfuzz::emitTensorShapes(ProgramBuilder &b) {
  Value tensor = makeEmptyTensor(b);
  do {
    tensor = reshapeTensor(b, tensor, 0);
    askForSize(b, tensor);
  } while (b.remainingOps > 0 && b.percent(45));
}
