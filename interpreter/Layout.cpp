#include "interpreter/Layout.h"

#include "llvm/ADT/BitVector.h"

using namespace mlir;

namespace loopfuzz::interpreter {

/// Whether the map's one result is a sum of multiples of its dimensions.
static bool isLinear(const Map &map) {
  SmallVector<unsigned, 8> degrees;
  for (const Map::Term &term : map.terms) {
    if (term.kind > AffineExprKind::LAST_AFFINE_BINARY_OP) {
      degrees.push_back(term.kind == AffineExprKind::DimId);
      continue;
    }
    unsigned right = degrees.pop_back_val(), &left = degrees.back();
    if (term.kind == AffineExprKind::Add)
      left = std::max(left, right);
    else if (term.kind == AffineExprKind::Mul)
      left += right;
    else if (left || right)
      return false;
  }
  return degrees.size() == 1 && degrees[0] <= 1;
}

/// The offset of a linear map, followed by its strides.
static std::optional<Ints> measure(const Map &map, size_t rank,
                                   ArrayRef<int64_t> symbols) {
  Ints measures;
  for (size_t i = 0; i <= rank; ++i) {
    Ints index(rank, 0);
    if (i)
      index[i - 1] = 1;
    std::optional<Ints> address = map.evaluate(index, symbols);
    if (!address)
      return std::nullopt;
    measures.push_back(uint64_t(address->front()) - (i ? measures[0] : 0));
  }
  return measures;
}

const Layout *Layout::get(MemRefType type, Arena &arena) {
  auto *layout = new (arena.Allocate<Layout>()) Layout;
  layout->shape = type.getShape();
  layout->numResults = 1;
  if (auto strided = dyn_cast<StridedLayoutAttr>(type.getLayout())) {
    layout->kind = Kind::Strided;
    layout->strides = strided.getStrides();
    layout->offset = strided.getOffset();
    layout->numSymbols = ShapedType::isDynamic(layout->offset) +
                         llvm::count(layout->strides, ShapedType::kDynamic);
    return layout;
  }
  auto attribute = dyn_cast<AffineMapAttr>(type.getLayout());
  if (!attribute)
    return nullptr;
  AffineMap map = attribute.getValue();
  if (map.isIdentity())
    return layout;
  auto compiled = Map::compile(map.getResults(), map.getNumDims(), {}, arena);
  if (!compiled)
    return nullptr;
  layout->kind = Kind::OtherMap;
  layout->map = *compiled;
  layout->numSymbols = map.getNumSymbols();
  layout->numResults = map.getNumResults();
  if (!isLinear(*compiled))
    return layout;

  // What changes with the symbols is dynamic.
  Ints some, others;
  for (int64_t i = 1; i <= layout->numSymbols; ++i) {
    some.push_back(i);
    others.push_back(1009 * i * i + 7);
  }
  std::optional<Ints> first = measure(*compiled, type.getRank(), some);
  std::optional<Ints> second = measure(*compiled, type.getRank(), others);
  if (!first || !second)
    return layout;
  for (auto [value, other] : llvm::zip(*first, *second))
    if (value != other)
      value = ShapedType::kDynamic;
  layout->kind = Kind::LinearMap;
  layout->offset = first->front();
  layout->strides = ArrayRef(*first).drop_front().copy(arena);
  return layout;
}

Ints getCoordinates(const View &view, ArrayRef<int64_t> index) {
  if (!view.layout)
    return {getAddress(view, index)};
  return view.layout->evaluate(index, view.symbols)
      .value_or(Ints(view.strides.size(), -1));
}

/// Sets the offset and strides, or the map, that the layout gives a view.
static void applyLayout(Machine &m, const Layout &layout,
                        ArrayRef<int64_t> symbols, View &view) {
  if (layout.kind == Layout::Kind::OtherMap) {
    view.layout = &layout.map;
    view.symbols = m.keepAll(symbols);
    view.strides = m.allocate<int64_t>(layout.numResults);
    return;
  }
  Ints measures{layout.offset};
  llvm::append_range(measures, layout.strides);
  if (layout.kind == Layout::Kind::Strided) {
    for (int64_t &value : measures)
      if (ShapedType::isDynamic(value))
        value = symbols.consume_front();
  } else if (auto measured = measure(layout.map, view.sizes.size(), symbols)) {
    measures = *measured;
  }
  if (llvm::any_of(measures, [](int64_t value) {
        return value < INT32_MIN || value > INT32_MAX;
      }))
    m.giveUp("has a layout with enormous strides");
  view.offset = measures[0];
  view.strides = m.keepAll(ArrayRef(measures).drop_front());
}

const View *Layout::allocate(Machine &m, ArrayRef<int64_t> sizes,
                             ArrayRef<int64_t> symbols, Storage storage,
                             ArrayRef<int64_t> minExtents,
                             Ints *extents) const {
  if (llvm::any_of(sizes, [](int64_t size) { return size < 0; })) {
    m.fail("negative-size", "allocates with sizes " + printInts(sizes));
    return nullptr;
  }
  View view{.sizes = m.keepAll(sizes)};
  if (kind == Kind::Identity) {
    view.strides = m.keepAll<int64_t>(getRowMajorStrides(sizes));
    view.buffer = m.makeBuffer(countElements(sizes), storage);
    return view.buffer ? m.keep(view) : nullptr;
  }

  applyLayout(m, *this, symbols, view);
  if (!m.spend(countElements(sizes)))
    return nullptr;
  Ints box(minExtents);
  box.resize(numResults);
  forEachIndex(sizes, [&](ArrayRef<int64_t> index, int64_t) {
    Ints coordinates = getCoordinates(view, index);
    for (auto [extent, coordinate] : llvm::zip(box, coordinates)) {
      if (coordinate < 0)
        return m.ruleOut(Rule::BadLayout);
      if (coordinate > INT32_MAX)
        return m.giveUp("needs too much memory");
      extent = std::max(extent, coordinate + 1);
    }
  });
  if (view.layout)
    view.strides = m.keepAll<int64_t>(getRowMajorStrides(box));
  view.buffer = m.makeBuffer(countElements(box), storage);
  if (!view.buffer)
    return nullptr;
  llvm::BitVector taken(view.buffer->cells.size());
  forEachIndex(sizes, [&](ArrayRef<int64_t> index, int64_t) {
    int64_t address = getAddress(view, index);
    if (taken.test(address))
      m.ruleOut(Rule::BadLayout);
    taken.set(address);
  });
  if (extents)
    *extents = box;
  return m.isFine() ? m.keep(view) : nullptr;
}

Val Layout::adopt(Machine &m, const View &view) const {
  if (view.sizes.size() != shape.size())
    return m.invalid(Rule::InvalidView);
  for (auto [stated, size] : llvm::zip(shape, view.sizes))
    if (size < 0 || (!ShapedType::isDynamic(stated) && stated != size))
      return m.invalid(Rule::InvalidView);
  View result = view;
  result.sizes = m.keepAll(view.sizes);
  if (view.layout || kind == Kind::OtherMap) {
    if (!view.layout || kind != Kind::OtherMap)
      m.giveUp("takes a layout that is not strided");
    return makeVal(m.keep(result));
  }

  bool isEmpty = countElements(view.sizes) == 0;
  if (!ShapedType::isDynamic(offset) && offset != view.offset) {
    if (!isEmpty)
      return m.invalid(Rule::InvalidView);
    result.offset = offset;
    result.hasLooseStrides = true;
  }
  Ints stated =
      kind == Kind::Identity ? getRowMajorStrides(view.sizes) : Ints(strides);
  MutableArrayRef<int64_t> actual = m.keepAll(view.strides);
  for (size_t i = 0; i < shape.size(); ++i) {
    if (ShapedType::isDynamic(stated[i]) || stated[i] == actual[i])
      continue;
    if (isEmpty || view.sizes[i] == 1) {
      actual[i] = stated[i];
      result.hasLooseStrides = true;
    } else if (kind == Kind::Identity &&
               ShapedType::isDynamicShape(shape.drop_front(i + 1))) {
      // Verifiers and lowerings take this stride to be merely dynamic.
      m.breakRule(Rule::OpenStride);
    } else {
      return m.invalid(Rule::InvalidView);
    }
  }
  result.strides = actual;
  return makeVal(m.keep(result));
}

bool isContiguous(const View &view) {
  if (view.layout)
    return false;
  Ints dense = getRowMajorStrides(view.sizes);
  for (size_t i = 0; i < dense.size(); ++i)
    if (view.sizes[i] != 1 && view.strides[i] != dense[i])
      return false;
  return true;
}

Val Slice::apply(Machine &m, const View &source) const {
  Rule rule = source.buffer->storage == Storage::Tensor ? Rule::InvalidTensorOp
                                                        : Rule::InvalidView;
  Ints starts, counts, steps;
  State state = std::max(
      {m.read(offsets, starts), m.read(sizes, counts), m.read(strides, steps)});
  if (source.layout) {
    m.giveUp("takes a layout that is not strided");
    return makeUndefined(State::Poison);
  }
  if (state != State::Defined) {
    m.breakRule(rule);
    return makeUndefined(state);
  }
  bool isEmpty = llvm::is_contained(counts, 0);
  View view = source;
  for (size_t i = 0; i < starts.size(); ++i) {
    __int128 last = starts[i];
    if (counts[i] > 0)
      last += __int128(counts[i] - 1) * steps[i];
    bool isOutside = std::min<__int128>(starts[i], last) < 0 ||
                     std::max<__int128>(starts[i], last) >= source.sizes[i];
    if (counts[i] < 0 || (isOutside && !isEmpty)) {
      Ints corner(i + 1, 0);
      corner[i] = std::clamp<__int128>(last, starts[i], INT64_MAX);
      m.noteShortfall(source.buffer, source.sizes, corner);
      return m.invalid(rule);
    }
    // These select no element that the source lacks.
    m.breakRule(rule,
                steps[i] == 0 ||
                    (isOutside && (counts[i] || starts[i] != source.sizes[i])));
    int64_t shift = 0;
    bool overflows =
        __builtin_mul_overflow(starts[i], source.strides[i], &shift);
    overflows |= __builtin_add_overflow(view.offset, shift, &view.offset);
    overflows |= __builtin_mul_overflow(steps[i], source.strides[i], &steps[i]);
    if (overflows)
      m.overflow();
  }
  MutableArrayRef<int64_t> newSizes = m.allocate<int64_t>(kept.size());
  MutableArrayRef<int64_t> newStrides = m.allocate<int64_t>(kept.size());
  for (size_t i = 0; i < kept.size(); ++i) {
    newSizes[i] = counts[kept[i]];
    newStrides[i] = steps[kept[i]];
  }
  view.sizes = newSizes;
  view.strides = newStrides;
  view.hasLooseStrides |= kept.size() != counts.size();
  return makeVal(m.keep(view));
}

} // namespace loopfuzz::interpreter
