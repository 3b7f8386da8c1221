// Loads and stores of vectors.

#include "dialects/vector/Parts.h"

#include "fuzzers/generator/Lanes.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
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

/// Nothing if `buffer` has no room for such a vector.
static std::optional<Tile> pickTile(ProgramBuilder &b, Value buffer,
                                    VectorType type, bool forWriting) {
  Tile tile{b.accesses.find(buffer, forWriting)};
  Exprs &subscripts = tile.start.subscripts;
  if (!tile.start || tile.start.getType() != type.getElementType() ||
      int64_t(subscripts.size()) < type.getRank())
    return std::nullopt;
  tile.style = Tile::Style(
      b.random.weighted({b.loops.prefersAffine() ? 8U : 0U, 3, 2, 5}));
  if (!cast<MemRefType>(buffer.getType()).isLastDimUnitStride())
    tile.style = Tile::Transfer;
  bool isTransfer = tile.style == Tile::Transfer;

  // Only a transfer can be transposed, repeat an element, or overhang an end.
  SmallVector<unsigned> order =
      b.random.order(subscripts.size(), isTransfer ? 30 : 0);
  Values indices = b.scope.getLoopIndices();
  Exprs dims;
  for (auto [dim, width] :
       llvm::zip(ArrayRef(order).take_back(type.getRank()), type.getShape())) {
    bool repeats = isTransfer && !forWriting && b.percent(10);
    tile.inBounds.push_back(!isTransfer || repeats || b.percent(55));
    dims.push_back(repeats ? b.indices.number(0) : b.getAffineDimExpr(dim));
    int64_t starts = b.ranges.extentOf(buffer, dim).lo -
                     (tile.inBounds.back() ? width - 1 : 0);
    if (starts < 1)
      return std::nullopt;
    subscripts[dim] = b.indices.makeSubscript(
        starts, indices.empty() ? Value() : b.random.pick(indices));
  }
  tile.dims = AffineMap::get(subscripts.size(), 0, dims, b.getContext());
  if (tile.style == Tile::Affine && !b.indices.isAffine(subscripts))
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
    auto [map, operands] = b.indices.bind(tile.start.subscripts);
    return affine::AffineVectorLoadOp::create(b, type, buffer, map, operands);
  }
  Values indices = b.indices.materialize(tile.start.subscripts);
  if (tile.style == Tile::Plain)
    return vector::LoadOp::create(b, type, buffer, indices);
  Value padding = b.scalars.pick(type.getElementType());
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
    auto [map, operands] = b.indices.bind(tile.start.subscripts);
    affine::AffineVectorStoreOp::create(b, lanes, buffer, map, operands);
    return;
  }
  Values indices = b.indices.materialize(tile.start.subscripts);
  if (tile.style == Tile::Plain)
    vector::StoreOp::create(b, lanes, buffer, indices);
  else if (tile.style == Tile::Masked)
    vector::MaskedStoreOp::create(b, buffer, indices, tile.mask, lanes);
  else
    vector::TransferWriteOp::create(b, lanes, buffer, indices,
                                    AffineMapAttr::get(tile.dims), tile.mask,
                                    b.getBoolArrayAttr(tile.inBounds));
}

static void emitVectorAccess(ProgramBuilder &b) {
  Value buffer = b.buffers.pick(/*forWriting=*/true);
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
      b.percent(85) ? pickTile(b, b.buffers.pick(), type, /*forWriting=*/false)
                    : std::nullopt;
  Value lanes =
      source ? readTile(b, *source, type)
             : vector::BroadcastOp::create(b, type, b.scalars.compute(element));
  if (b.percent(40))
    lanes = b.scalars.binary(isa<FloatType>(element) ? "addf" : "addi", lanes,
                             lanes);
  if (b.percent(20))
    observeVector(b, lanes);
  writeTile(b, *target, lanes);
}

void loopfuzz::addVectorTransferStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Vectors)
      .in(families::memory)
      .hidingAccesses()
      .add(emitVectorAccess, 10, Statement::Serial);
}
