// Statements on vectors and tensors.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace loopfuzz;

/// The first of `width` adjacent elements.
static Access pickRow(ProgramBuilder &b, Value buffer, int64_t width) {
  Access access = b.findAccess(buffer, /*forWriting=*/true);
  if (!access || access.subscripts.empty() ||
      !cast<MemRefType>(buffer.getType()).isLastDimUnitStride() ||
      access.getType().isInteger(1))
    return {};
  int64_t starts =
      b.ranges.extentOf(buffer, access.subscripts.size() - 1).lo - width + 1;
  if (starts < 1)
    return {};
  Values indices = b.getLoopIndices();
  access.subscripts.back() =
      b.makeSubscript(starts, indices.empty() ? Value() : indices.back());
  return access;
}

void loopfuzz::emitVectorAccess(ProgramBuilder &b) {
  int64_t width = b.random.oneOf({1, 2, 2, 3, 4});
  Access target = pickRow(b, b.pickBuffer(/*forWriting=*/true), width);
  if (!target)
    return;
  auto type = VectorType::get(width, target.getType());
  auto pickStyle = [&](const Access &access) {
    return b.random.weighted(
        {b.prefersAffine() && b.isAffine(access.subscripts) ? 4U : 0U, 2, 2});
  };
  bool inBounds = b.percent(50);
  Value row;
  Access source = pickRow(b, b.pickBuffer(), width);
  if (!source || source.getType() != target.getType() || b.percent(20)) {
    row = vector::BroadcastOp::create(b, type, b.compute(target.getType()));
  } else if (size_t style = pickStyle(source); style == 0) {
    auto [map, operands] = b.bind(source.subscripts);
    row = affine::AffineVectorLoadOp::create(b, type, source.buffer, map,
                                             operands);
  } else if (style == 1) {
    row = vector::LoadOp::create(b, type, source.buffer,
                                 b.materialize(source.subscripts));
  } else {
    row = vector::TransferReadOp::create(
        b, type, source.buffer, b.materialize(source.subscripts),
        b.scalar(target.getType()), ArrayRef(inBounds));
  }
  if (b.percent(40))
    row =
        b.binary(isa<FloatType>(target.getType()) ? "addf" : "addi", row, row);
  if (b.percent(20))
    vector::ExtractOp::create(b, row, int64_t(b.random.below(width)));
  if (size_t style = pickStyle(target); style == 0) {
    auto [map, operands] = b.bind(target.subscripts);
    affine::AffineVectorStoreOp::create(b, row, target.buffer, map, operands);
  } else if (style == 1) {
    vector::StoreOp::create(b, row, target.buffer,
                            b.materialize(target.subscripts));
  } else {
    vector::TransferWriteOp::create(b, row, target.buffer,
                                    b.materialize(target.subscripts),
                                    ArrayRef(inBounds));
  }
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
  if (b.percent(50))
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
