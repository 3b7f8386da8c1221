// Statements that compute values: scalars, indices, vectors and tensors.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace loopfuzz;

static Value emitIntegerOp(ProgramBuilder &b, Value lhs) {
  Type type = lhs.getType();
  Value rhs = b.percent(50) ? b.constant(type, b.pickNumber()) : b.scalar(type);
  switch (b.random.weighted({10, 4, 2, 3, 2})) {
  case 0: {
    if (b.percent(25))
      std::swap(lhs, rhs);
    Value result = b.binary(
        b.random.oneOf({"addi", "addi", "subi", "subi", "muli", "muli", "andi",
                        "ori", "xori", "minsi", "maxsi", "minui", "maxui"}),
        lhs, b.orPoison(rhs));
    if (isa<arith::ArithIntegerOverflowFlagsInterface>(
            result.getDefiningOp()) &&
        b.percent(15))
      result.getDefiningOp()->setAttr(
          "overflowFlags", arith::IntegerOverflowFlagsAttr::get(
                               b.getContext(), arith::IntegerOverflowFlags(
                                                   b.random.between(1, 3))));
    return result;
  }
  case 1:
    if (type.isInteger(1))
      return lhs;
    rhs = b.percent(70) ? b.constant(type, b.random.oneOf({1, 2, 3, 4, -2, -3}))
                        : b.binary("ori", rhs, b.constant(type, 1));
    return b.binary(b.random.oneOf({"divsi", "divui", "remsi", "remui",
                                    "floordivsi", "ceildivsi", "ceildivui"}),
                    lhs, rhs);
  case 2:
    return b.binary(
        b.random.oneOf({"shli", "shrsi", "shrui"}), lhs,
        b.constant(type, type.isInteger(1) ? 0 : b.random.below(8)));
  case 3: {
    Value test = arith::CmpIOp::create(
        b, arith::CmpIPredicate(b.random.below(10)), lhs, rhs);
    return arith::SelectOp::create(b, test, b.orPoison(lhs),
                                   b.percent(50) ? rhs : b.scalar(type));
  }
  default:
    return b.convert(
        b.convert(lhs, b.getIntegerType(b.random.oneOf({1, 8, 16, 32, 64}))),
        type);
  }
}

static Value emitFloatOp(ProgramBuilder &b, Value lhs) {
  if (b.percent(15))
    return arith::NegFOp::create(b, lhs);
  Value rhs = b.scalar(lhs.getType());
  if (b.percent(15))
    return arith::SelectOp::create(b, b.condition(), lhs, rhs);
  return b.binary(b.random.oneOf({"addf", "subf", "mulf", "divf", "maximumf",
                                  "minimumf", "maxnumf", "minnumf"}),
                  lhs, rhs);
}

void loopfuzz::emitArithmetic(ProgramBuilder &b) {
  Value value = b.percent(35) ? b.materialize(b.pickTerm(/*affine=*/false))
                              : b.scalar(b.pickElementType());
  do
    value = isa<FloatType>(value.getType()) ? emitFloatOp(b, value)
                                            : emitIntegerOp(b, value);
  while (b.percent(55));
}

void loopfuzz::emitCopyOfOp(ProgramBuilder &b) {
  if (b.percent(40))
    b.percent(70) ? emitLoad(b) : emitIf(b);
  Value original = b.pickValue([&](Value value) {
    Operation *op = value.getDefiningOp();
    return op && isScalar(value.getType()) && !isa<arith::ConstantOp>(op) &&
           (!b.isInParallel() || isMemoryEffectFree(op));
  });
  if (!original)
    return;
  if (b.percent(40))
    emitStatement(b);
  if (!b.isInScope(original))
    return;
  Operation *copy = b.clone(*original.getDefiningOp());
  if (copy->getNumOperands() == 2 && b.percent(30) &&
      (copy->hasTrait<OpTrait::IsCommutative>() || isa<arith::SubIOp>(copy)))
    copy->setOperands({copy->getOperand(1), copy->getOperand(0)});
}

void loopfuzz::emitApply(ProgramBuilder &b) {
  AffineExpr expr = b.makeExpr(b.random.between(1, 3), b.percent(70));
  if (b.sometimes(Feature::HugeConstants, 50)) {
    int64_t huge =
        (int64_t(1) << b.random.oneOf({31, 32, 33})) + b.random.between(-1, 1);
    b.apply(b.random.oneOf({expr * huge, expr + huge, expr - huge, expr % huge,
                            expr.floorDiv(huge), expr.ceilDiv(huge)}));
  }
  Value value =
      b.has(Feature::ApplyChains) ? b.materialize(expr) : b.apply(expr);
  // Composing a result with one of its own operands lets terms cancel.
  while (b.percent(40)) {
    Values operands = b.bind(expr).operands;
    AffineExpr other = operands.empty() || b.percent(30)
                           ? b.makeExpr(1, /*affine=*/false)
                           : b.term(b.random.pick(operands));
    value = b.apply(b.term(b.orPoison(value)) * b.random.oneOf({1, 1, -1, 2}) +
                    other);
  }
}

void loopfuzz::emitMinMax(ProgramBuilder &b) {
  AffineExpr base = b.makeExpr(b.random.below(2), /*affine=*/false);
  do {
    // Results that differ by a constant or a range can be told apart
    // statically.
    Exprs results = {base};
    do
      results.push_back(b.random.oneOf(
          {b.number(b.random.between(-1, 6)), base + b.random.between(-2, 2),
           b.percent(50) ? b.makeExpr(1, /*affine=*/false) : base * 2}));
    while (b.percent(30));
    b.random.shuffle(results);
    auto [map, operands] = b.bind(results);
    Value value = b.percent(60)
                      ? Value(affine::AffineMinOp::create(b, map, operands))
                      : affine::AffineMaxOp::create(b, map, operands);
    base = b.term(value) + (b.percent(30) ? b.random.between(-2, 2) : 0);
    if (b.percent(15))
      b.apply(base.ceilDiv(b.pickDivisor()));
  } while (b.percent(45));
}

static SmallVector<OpFoldResult> makeBasis(ProgramBuilder &b, size_t count) {
  SmallVector<OpFoldResult> basis;
  while (basis.size() < count) {
    int64_t size = b.random.oneOf({1, 2, 2, 3, 4, 4, 6});
    if (b.percent(70))
      basis.push_back(b.getIndexAttr(size));
    else
      basis.push_back(
          b.orPoison(b.percent(40) ? b.index(size) : b.dynamicIndex({1, 4})));
  }
  return basis;
}

static Interval rangeOfSize(ProgramBuilder &b, OpFoldResult size) {
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return {*constant, *constant};
  return b.ranges.of(cast<Value>(size));
}

static Values delinearize(ProgramBuilder &b, Value linear,
                          ArrayRef<OpFoldResult> basis, bool fits = false) {
  int64_t capacity = 1;
  for (OpFoldResult size : basis)
    capacity *= std::max<int64_t>(rangeOfSize(b, size).lo, 0);
  bool hasOuterBound =
      (fits || b.ranges.of(linear).isWithin({0, capacity - 1})) &&
      b.percent(70);
  auto op = affine::AffineDelinearizeIndexOp::create(
      b, linear, basis.drop_front(!hasOuterBound && basis.size() > 1),
      hasOuterBound);
  Values parts = op.getResults();
  for (auto [result, size] :
       llvm::zip(llvm::reverse(ArrayRef(parts).drop_front(!hasOuterBound)),
                 llvm::reverse(basis)))
    b.ranges.assume(result, {0, rangeOfSize(b, size).hi - 1});
  return parts;
}

/// Another basis that shares its tail or its head with `basis`.
static SmallVector<OpFoldResult> varyBasis(ProgramBuilder &b,
                                           SmallVector<OpFoldResult> basis) {
  if (b.percent(45))
    basis[b.random.below(basis.size())] = makeBasis(b, 1).front();
  return basis;
}

void loopfuzz::emitDelinearize(ProgramBuilder &b) {
  SmallVector<OpFoldResult> basis = makeBasis(b, b.random.between(1, 4));
  Values parts = delinearize(
      b, b.materialize(b.makeExpr(b.random.below(3), b.percent(50))), basis);
  if (parts.size() != basis.size() || b.percent(55))
    return;
  bool disjoint = b.percent(50);
  if (!disjoint)
    basis = varyBasis(b, basis);
  size_t skipped = b.random.below(parts.size());
  if (b.percent(30) && !disjoint)
    parts[b.random.below(parts.size())] = b.materialize(b.pickTerm(false));
  affine::AffineLinearizeIndexOp::create(
      b, ArrayRef(parts).drop_front(skipped),
      ArrayRef(basis).drop_front(skipped + (!skipped || b.percent(50))),
      disjoint);
}

void loopfuzz::emitLinearize(ProgramBuilder &b) {
  SmallVector<OpFoldResult> basis = makeBasis(b, b.random.between(1, 4));
  bool disjoint = b.percent(55);
  Values parts;
  for (OpFoldResult size : basis) {
    AffineExpr part =
        disjoint
            ? b.makeSubscript(std::max<int64_t>(rangeOfSize(b, size).lo, 1))
            : b.pickTerm(/*affine=*/false);
    if (disjoint && b.percent(50) && rangeOfSize(b, size).lo > 1)
      part = b.pickTerm(/*affine=*/false) % rangeOfSize(b, size).lo;
    parts.push_back(b.materialize(part));
  }
  Value linear = affine::AffineLinearizeIndexOp::create(
      b, parts, ArrayRef(basis).drop_front(b.percent(40)), disjoint);
  if (b.percent(50))
    return;
  SmallVector<OpFoldResult> other = varyBasis(b, basis);
  delinearize(b, linear, other, /*fits=*/disjoint && other == basis);
}

void loopfuzz::emitGuardedFault(ProgramBuilder &b) {
  // A guard that never holds, though few passes can tell.
  Value guard = b.percent(30)
                    ? b.constant(b.getI1Type(), 0)
                    : arith::CmpIOp::create(b, arith::CmpIPredicate::sgt,
                                            b.dynamicIndex(indexArgumentRange),
                                            b.index(1000));
  auto branch = scf::IfOp::create(b, guard);
  OpBuilder::InsertionGuard restore(b);
  b.setInsertionPointToStart(branch.thenBlock());
  Value bad = b.index(b.random.oneOf({0, 0, 0, -1, -2}));
  Value operand = b.percent(50) ? b.index(b.pickNumber())
                                : b.materialize(b.pickTerm(/*affine=*/false));
  switch (b.random.below(5)) {
  case 0:
    b.binary(b.random.oneOf({"divsi", "remui", "floordivsi", "ceildivsi"}),
             operand, bad);
    break;
  case 1:
    b.apply(getAffineBinaryOpExpr(
        b.random.oneOf({AffineExprKind::FloorDiv, AffineExprKind::CeilDiv,
                        AffineExprKind::Mod}),
        b.term(operand), b.term(bad)));
    break;
  case 2:
    affine::AffineDelinearizeIndexOp::create(b, operand, ValueRange(bad),
                                             ShapedType::kDynamic,
                                             /*hasOuterBound=*/false);
    break;
  case 3: {
    auto loop = scf::ForOp::create(b, b.index(0), operand, bad);
    OpBuilder::InsertionGuard inLoop(b);
    b.setInsertionPointToStart(loop.getBody());
    emitUpdate(b);
    break;
  }
  default:
    if (Access access = b.pickAccess(/*forWriting=*/true);
        access && !access.subscripts.empty()) {
      access.subscripts.back() = b.number(b.random.oneOf({-1, 100}));
      b.update(access);
    }
  }
  b.observeUnused();
}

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
