// Views of buffers, views of views, and queries of their shapes.

#include "dialects/memref/Parts.h"

#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

static MemRefType typeOf(Value buffer) {
  return cast<MemRefType>(buffer.getType());
}

static Value makeSubview(ProgramBuilder &b, Value source) {
  MemRefType type = typeOf(source);
  unsigned dynamic = b.has(Feature::DynamicShapes) ? 45 : 12;
  SmallVector<OpFoldResult> offsets, sizes, strides;
  SmallVector<int64_t> shape;
  bool dropsDims = b.percent(45);
  for (unsigned dim = 0; dim < type.getRank(); ++dim) {
    int64_t extent = b.ranges.extentOf(source, dim).lo;
    if (extent < 1)
      return source;
    int64_t stride = b.percent(30) ? b.random.between(2, 3) : 1;
    int64_t most = (extent - 1) / stride + 1;
    int64_t size = b.percent(dropsDims ? 45 : 10)
                       ? 1
                       : b.random.between((most + 1) / 2, most);
    int64_t reach = (size - 1) * stride;
    AffineExpr offset = b.indices.makeSubscript(extent - reach);
    if (b.sometimes(Feature::Negatives, 15)) {
      offset = offset + reach;
      stride = -stride;
    }
    if (b.sometimes(Feature::EmptyThings, 6))
      size = 0;
    if (auto constant = dyn_cast<AffineConstantExpr>(offset))
      offsets.push_back(b.indices.indexOrAttr(
          std::clamp<int64_t>(constant.getValue(), 0, extent - 1), dynamic));
    else
      offsets.push_back(b.indices.materialize(offset));
    sizes.push_back(size > 1 && b.percent(dynamic / 2)
                        ? b.indices.dynamicIndex({size - 1, size})
                        : b.indices.indexOrAttr(size, dynamic / 2));
    strides.push_back(b.indices.indexOrAttr(stride, dynamic / 2));
    if (!isa<Attribute>(sizes.back()))
      shape.push_back(ShapedType::kDynamic);
    else if (size != 1 || !dropsDims || b.percent(30))
      shape.push_back(size);
  }
  return memref::SubViewOp::create(
      b,
      memref::SubViewOp::inferRankReducedResultType(shape, type, offsets, sizes,
                                                    strides),
      source, offsets, sizes, strides);
}

static Value makeCast(ProgramBuilder &b, Value source) {
  MemRefType type = typeOf(source);
  if (b.percent(12)) {
    Value unranked = memref::CastOp::create(
        b,
        UnrankedMemRefType::get(type.getElementType(), type.getMemorySpace()),
        source);
    if (b.percent(40))
      memref::RankOp::create(b, unranked);
    return type.hasStaticShape() ? memref::CastOp::create(b, type, unranked)
                                 : source;
  }
  SmallVector<int64_t> shape(type.getShape());
  for (auto [dim, size] : llvm::enumerate(shape))
    if (Interval extent = b.ranges.extentOf(source, dim); b.percent(55))
      size = type.isDynamicDim(dim) && extent.getCount() == 1 && extent.lo >= 0
                 ? extent.lo
                 : ShapedType::kDynamic;
  MemRefLayoutAttrInterface layout = type.getLayout();
  if (b.percent(40)) {
    auto [strides, offset] = type.getStridesAndOffset();
    for (int64_t &stride : strides)
      if (b.percent(50))
        stride = ShapedType::kDynamic;
    layout = StridedLayoutAttr::get(
        b.getContext(), b.percent(60) ? ShapedType::kDynamic : offset, strides);
  }
  return memref::CastOp::create(b,
                                MemRefType::get(shape, type.getElementType(),
                                                layout, type.getMemorySpace()),
                                source);
}

static Value makeExpansion(ProgramBuilder &b, Value source) {
  MemRefType type = typeOf(source);
  SmallVector<ReassociationIndices> groups;
  SmallVector<OpFoldResult> sizes;
  for (unsigned dim = 0; dim < type.getRank(); ++dim) {
    Interval extent = b.ranges.extentOf(source, dim);
    SmallVector<int64_t> factors = {extent.getCount() == 1 ? extent.lo : 1};
    for (int count = b.random.oneOf({0, 1, 1, 2});
         count > 0 && sizes.size() + factors.size() < 4; --count) {
      int64_t factor = b.random.oneOf({2, 2, 3, 1});
      factor = factors[0] % factor == 0 ? factor : 1;
      factors[0] /= factor;
      factors.push_back(factor);
    }
    SmallVector<OpFoldResult> parts;
    for (int64_t factor : factors)
      parts.push_back(b.indices.indexOrAttr(factor, !type.isDynamicDim(dim) ? 0
                                                    : parts.empty() ? 100
                                                                    : 40));
    if (extent.getCount() > 1)
      parts[0] = Value(memref::DimOp::create(b, source, b.scalars.index(dim)));
    b.random.shuffle(parts);
    groups.push_back(llvm::to_vector<2>(
        llvm::seq<int64_t>(sizes.size(), sizes.size() + parts.size())));
    sizes.append(parts);
  }
  if (type.getRank() == 0)
    sizes.assign(b.random.between(1, 2), b.getIndexAttr(1));
  SmallVector<int64_t> shape = decomposeMixedValues(sizes).first;
  FailureOr<MemRefType> expanded =
      memref::ExpandShapeOp::computeExpandedType(type, shape, groups);
  if (failed(expanded) || shape.size() == groups.size())
    return source;
  return memref::ExpandShapeOp::create(b, *expanded, source, groups, sizes);
}

static Value makeCollapse(ProgramBuilder &b, Value source) {
  MemRefType type = typeOf(source);
  SmallVector<ReassociationIndices> groups;
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    if (groups.empty() || b.percent(30))
      groups.emplace_back();
    groups.back().push_back(dim);
  }
  if (type.hasStaticShape() && type.getNumElements() == 1 &&
      type.getLayout().isIdentity() && b.percent(50))
    groups.clear();
  if (int64_t(groups.size()) == type.getRank() ||
      !memref::CollapseShapeOp::isGuaranteedCollapsible(type, groups))
    return source;
  return memref::CollapseShapeOp::create(b, source, groups);
}

static Value makeTranspose(ProgramBuilder &b, Value source) {
  unsigned rank = typeOf(source).getRank();
  if (rank == 0)
    return source;
  return memref::TransposeOp::create(
      b, source,
      AffineMapAttr::get(
          AffineMap::getPermutationMap(b.random.order(rank), b.getContext())));
}

static Value makeReinterpretation(ProgramBuilder &b, Value source) {
  MemRefType type = typeOf(source);
  if (getRoot(source) != source || !type.getLayout().isIdentity() ||
      !type.hasStaticShape() || type.getNumElements() == 0)
    return source;
  int64_t offset =
      b.percent(50) ? b.random.below(type.getNumElements()) / 2 : 0;
  int64_t room = type.getNumElements() - offset, stride = 1;
  SmallVector<OpFoldResult> sizes, strides;
  for (int count = b.random.oneOf({1, 1, 2, 2, 3}); count > 0; --count) {
    if (stride * 2 <= room && b.percent(20))
      stride *= 2;
    int64_t size = b.random.between(1, std::min<int64_t>(room / stride, 5));
    sizes.insert(sizes.begin(), b.indices.indexOrAttr(size, 25));
    strides.insert(strides.begin(), b.indices.indexOrAttr(stride, 20));
    stride *= size;
  }
  return memref::ReinterpretCastOp::create(
      b, source, b.indices.indexOrAttr(offset, 25), sizes, strides);
}

/// Takes the buffer apart into its metadata, and puts it together again.
static Value makeReassembly(ProgramBuilder &b, Value source) {
  auto parts = memref::ExtractStridedMetadataOp::create(b, source);
  if (b.percent(50))
    return source;
  SmallVector<OpFoldResult> sizes;
  for (auto [dim, size] : llvm::enumerate(parts.getSizes())) {
    b.ranges.assume(size, b.ranges.extentOf(source, dim));
    sizes.push_back(size);
  }
  return memref::ReinterpretCastOp::create(
      b, parts.getBaseBuffer(), OpFoldResult(parts.getOffset()), sizes,
      SmallVector<OpFoldResult>(parts.getStrides()));
}

static Value makeAnnotation(ProgramBuilder &b, Value source) {
  if (b.percent(6))
    b.scope.retire(
        memref::ExtractAlignedPointerAsIndexOp::create(b, source).getResult());
  if (b.percent(6))
    memref::RankOp::create(b, source);
  if (b.percent(15)) {
    Values buffers = {source};
    if (Value other = b.buffers.pick(); other && !shareRoot(other, source))
      buffers.push_back(other);
    return memref::DistinctObjectsOp::create(b, ValueRange(buffers).getTypes(),
                                             buffers)
        .getResult(0);
  }
  if (b.percent(50))
    return memref::AssumeAlignmentOp::create(b, source, 1);
  MemRefType moved =
      MemRefType::Builder(typeOf(source))
          .setMemorySpace(b.getI64IntegerAttr(b.random.below(3)));
  return memref::MemorySpaceCastOp::create(b, moved, source);
}

/// A typed view of new bytes.
static Value makeByteView(ProgramBuilder &b) {
  constexpr int64_t widestElement = 8;
  SmallVector<int64_t> shape(b.random.oneOf({0, 1, 1, 2, 2, 3}));
  for (int64_t &size : shape)
    size = b.random.between(1, 3);
  int64_t shift = b.random.between(0, 1) * widestElement;
  Value bytes = memref::AllocOp::create(
      b,
      MemRefType::get(ShapedType::getNumElements(shape) * widestElement + shift,
                      b.getI8Type()));
  if (b.percent(20))
    b.scope.retire(
        bytes = memref::CastOp::create(
            b, MemRefType::get(ShapedType::kDynamic, b.getI8Type()), bytes));
  Values sizes;
  for (int64_t &size : shape)
    if (b.percent(40))
      sizes.push_back(
          b.indices.disguise(std::exchange(size, ShapedType::kDynamic)));
  Value view = memref::ViewOp::create(b, MemRefType::get(shape, b.elementType),
                                      bytes, b.scalars.index(shift), sizes);
  b.buffers.initialize(view);
  return view;
}

/// A chain of views of a buffer in scope, or of a new one; null if there is
/// none.
static Value makeViewChain(ProgramBuilder &b, bool mayAllocate) {
  Value view;
  if (mayAllocate && b.percent(15)) {
    view = makeByteView(b);
  } else if (mayAllocate && b.percent(30)) {
    view = b.buffers.allocate(
        MemRefType::get(b.buffers.pickShape(), b.elementType), b.percent(40));
    b.buffers.initialize(view);
  } else {
    view = b.buffers.pick();
  }
  if (!view || !typeOf(view).isStrided())
    return view;
  using Maker = Value (*)(ProgramBuilder &, Value);
  static constexpr Maker makers[] = {
      makeSubview,   makeCast,       makeExpansion,        makeCollapse,
      makeTranspose, makeReassembly, makeReinterpretation, makeAnnotation};
  for (int count = b.random.oneOf({1, 1, 2, 2, 3}), tries = 0;
       count > 0 && tries < 8; ++tries) {
    Value next = makers[b.random.weighted({10, 4, 4, 5, 2, 2, 3, 2})](b, view);
    count -= next != view;
    view = next;
  }
  return view;
}

static void emitViews(ProgramBuilder &b) {
  Value view =
      makeViewChain(b, b.scope.countIterations() == 1 && b.percent(35));
  if (!view)
    return;
  if (b.buffers.isUsable(view, /*forWriting=*/true) && b.percent(70))
    b.accesses.update(b.accesses.find(view, /*forWriting=*/true));
  if (!b.scope.isInParallel() && b.sometimes(Feature::Vectors, 70)) {
    auto focus = b.buffers.focusOn(view);
    emitMain<Feature::Vectors>(b);
  }
  if (b.percent(15))
    memref::ExtractStridedMetadataOp::create(
        b, typeOf(view).isStrided()
               ? view
               : b.buffers.allocate(MemRefType::get({2}, b.elementType), true));
  emitUsesOf(b, view);
}

static void emitDims(ProgramBuilder &b) {
  if (b.scope.countIterations() == 1 && b.percent(12))
    return emitMain<Feature::Realloc>(b);
  Value view = makeViewChain(b, b.scope.countIterations() == 1);
  int64_t rank = view ? typeOf(view).getRank() : 0;
  for (int64_t dim = 0; dim < rank; ++dim)
    if (typeOf(view).isDynamicDim(dim) || b.percent(50))
      memref::DimOp::create(b, view,
                            b.percent(92)
                                ? b.scalars.index(dim)
                                : b.indices.dynamicIndex({0, rank - 1}));
}

static void emitReshape(ProgramBuilder &b) {
  SmallVector<int64_t> sizes(b.random.between(1, 3));
  for (int64_t &size : sizes)
    size = b.random.between(1, 3);
  Value source = b.buffers.add(
      MemRefType::get(ShapedType::getNumElements(sizes), b.elementType));
  if (!source)
    return;
  Type entry = b.percent(60) ? Type(b.getIndexType())
                             : b.getIntegerType(b.random.oneOf({32, 64}));
  Value list = memref::AllocaOp::create(
      b, MemRefType::get(int64_t(sizes.size()), entry));
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    b.accesses.store(b.scalars.constant(entry, size),
                     {list, {b.indices.number(dim)}});
    if (b.percent(40))
      size = ShapedType::kDynamic;
  }
  // The interpreter does not follow a reshape to a rank that is not known.
  if (b.percent(4)) {
    Value anyLength = memref::CastOp::create(
        b, MemRefType::get(ShapedType::kDynamic, entry), list);
    memref::RankOp::create(
        b, memref::ReshapeOp::create(
               b, UnrankedMemRefType::get(b.elementType, Attribute()), source,
               anyLength));
    return;
  }
  Value view = memref::ReshapeOp::create(
      b, MemRefType::get(sizes, b.elementType), source, list);
  if (b.percent(40))
    memref::DimOp::create(b, view,
                          b.scalars.index(b.random.below(sizes.size())));
  // The view keeps the shape that it was given.
  if (b.percent(25))
    b.accesses.store(b.scalars.constant(entry, 7),
                     {list, {b.indices.number(0)}});
  b.accesses.update(b.accesses.find(view, /*forWriting=*/true));
  emitUsesOf(b, view);
}

static void emitReinterpretation(ProgramBuilder &b) {
  Value source =
      b.buffers.add(MemRefType::get(b.buffers.pickShape(), b.elementType));
  if (!source)
    return;
  Value view = makeReinterpretation(b, source);
  b.accesses.update(b.accesses.find(view, /*forWriting=*/true));
  emitUsesOf(b, view);
}

static void emitUnranked(ProgramBuilder &b) {
  auto type = MemRefType::get(b.buffers.pickShape(), b.elementType);
  Value source = b.buffers.add(type);
  if (!source)
    return;
  auto erase = [&](Value buffer) -> Value {
    return memref::CastOp::create(
        b, UnrankedMemRefType::get(b.elementType, Attribute()), buffer);
  };
  Value unranked = erase(source);
  if (type.getRank() > 0 && b.percent(50))
    memref::DimOp::create(b, unranked,
                          b.indices.disguise(b.random.below(type.getRank())));
  if (b.percent(25))
    memref::RankOp::create(
        b, memref::MemorySpaceCastOp::create(
               b, UnrankedMemRefType::get(b.elementType, 1), unranked));
  if (b.percent(15))
    b.scope.retire(memref::ExtractAlignedPointerAsIndexOp::create(b, unranked)
                       .getResult());
  if (b.percent(25)) {
    Value scratch = memref::AllocOp::create(b, type);
    b.scope.retire(scratch);
    Value copy = erase(scratch);
    memref::CopyOp::create(b, unranked, copy);
    if (Access element = b.accesses.find(scratch, /*forWriting=*/false))
      b.accesses.load(element);
    memref::DeallocOp::create(b, copy);
  }
  OpFoldResult one = b.getIndexAttr(1),
               count = b.indices.indexOrAttr(type.getNumElements(), 25);
  Value view =
      b.percent(50)
          ? Value(memref::CastOp::create(b, type, unranked))
          : memref::ReinterpretCastOp::create(
                b,
                MemRefType::get(isa<Value>(count) ? ShapedType::kDynamic
                                                  : type.getNumElements(),
                                b.elementType),
                unranked, OpFoldResult(b.getIndexAttr(0)), ArrayRef(count),
                ArrayRef(one));
  b.accesses.update(b.accesses.find(view, /*forWriting=*/true));
}

void loopfuzz::addMemrefViewStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Layouts)
      .add(emitReinterpretation, 2, Statement::Serial);
  fuzzer.construct(Feature::Views)
      .in(families::memory)
      .richInFolders()
      .hidingAccesses()
      .add(emitViews, 12);
  fuzzer.construct(Feature::Dims)
      .in(families::memory)
      .add(emitDims, 10)
      .add(emitUnranked, 2, Statement::Serial);
  fuzzer.construct(Feature::Reshape)
      .in(families::memory)
      .add(emitReshape, 6, Statement::Serial);
}
