// The ops that compute indices.

#include "dialects/affine/Parts.h"

#include "interpreter/Decoder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

/// `affine.apply` is the least of one result.
static void emitExtreme(Decoder &d, Operation *op, AffineMap affineMap,
                        bool wantsLarger) {
  if (affineMap.getNumResults() == 0)
    return d.reject(" without results");
  d.emit([=, map = d.map(affineMap, op->getOperands()),
          result = d.result()](Machine &m) {
    Vals values;
    map.apply(m, values);
    Val best = values.pop_back_val();
    for (Val value : values) {
      best.state = std::max(best.state, value.state);
      if ((value.integer > best.integer) == wantsLarger)
        best.integer = value.integer;
    }
    m[result] = best;
  });
}

/// The product of a basis, which lowerings compute from the right.
static int64_t multiplyBasis(Machine &m, ArrayRef<int64_t> basis) {
  int64_t product = 1;
  for (int64_t element : llvm::reverse(basis))
    if (__builtin_mul_overflow(product, element, &product))
      m.overflow();
  m.noteIndex(product);
  return product;
}

static void decodeDelinearize(Decoder &d, Operation *op) {
  auto split = cast<affine::AffineDelinearizeIndexOp>(op);
  Slots basisSlots = d.mixed(split.getStaticBasis(), split.getDynamicBasis());
  Slot input = d.slot(split.getLinearIndex());
  Slots results = d.slots(op->getResults());
  if (results.empty())
    return;
  d.emit([=](Machine &m) {
    Ints basis;
    Val rest = m[input];
    // Nothing is divided by the outer bound.
    for (Slot divisor : basisSlots.take_back(results.size() - 1))
      m.requireDivisor(m[divisor]);
    if (m.read(basisSlots, basis) != State::Defined ||
        llvm::any_of(basis, [](int64_t size) { return size <= 0; }))
      rest = m.invalid(Rule::NegativeDivisor);
    if (rest.isDefined()) {
      int64_t total = multiplyBasis(m, basis);
      if (m.poisons(Rule::FalseBound,
                    basis.size() == results.size() &&
                        (rest.integer < 0 || rest.integer >= total)))
        rest = makeUndefined(State::Poison);
    }
    for (size_t i = results.size(); i-- > 1;) {
      m[results[i]] = rest;
      if (!rest.isDefined())
        continue;
      int64_t size = basis.pop_back_val();
      m[results[i]].integer = positiveMod(rest.integer, size);
      rest.integer = floorDiv(rest.integer, size);
    }
    m[results[0]] = rest;
  });
}

static void decodeLinearize(Decoder &d, Operation *op) {
  auto join = cast<affine::AffineLinearizeIndexOp>(op);
  Slots basisSlots = d.mixed(join.getStaticBasis(), join.getDynamicBasis());
  Slots inputs = d.slots(join.getMultiIndex());
  d.emit([=, isDisjoint = join.getDisjoint(), result = d.result()](Machine &m) {
    Ints basis, index;
    State state = std::max(m.read(basisSlots, basis), m.read(inputs, index));
    if (state != State::Defined) {
      m[result] = makeUndefined(state);
      return;
    }
    multiplyBasis(m, basis);
    int64_t sum = 0, stride = 1;
    bool isFalse = false;
    for (size_t i = index.size(); i-- > 0;) {
      int64_t term = 0;
      if (__builtin_mul_overflow(index[i], stride, &term))
        m.overflow();
      if (__builtin_add_overflow(sum, term, &sum))
        m.overflow();
      if (basis.empty())
        break;
      int64_t size = basis.pop_back_val();
      m.breakRule(Rule::NegativeDivisor, size <= 0);
      isFalse |= (i == 0 || isDisjoint) && (index[i] < 0 || index[i] >= size);
      stride = uint64_t(stride) * size;
    }
    m[result] = m.poisons(Rule::FalseBound, isFalse)
                    ? makeUndefined(State::Poison)
                    : makeInt(sum);
  });
}

void addAffineIndexOps(OpTable &ops) {
  ops["affine.apply"] = [](Decoder &d, Operation *op) {
    emitExtreme(d, op, cast<affine::AffineApplyOp>(op).getMap(), false);
  };
  ops["affine.min"] = [](Decoder &d, Operation *op) {
    emitExtreme(d, op, cast<affine::AffineMinOp>(op).getMap(), false);
  };
  ops["affine.max"] = [](Decoder &d, Operation *op) {
    emitExtreme(d, op, cast<affine::AffineMaxOp>(op).getMap(), true);
  };
  ops["affine.delinearize_index"] = decodeDelinearize;
  ops["affine.linearize_index"] = decodeLinearize;

  ops.acceptAttributes(
      "affine.apply affine.load affine.max affine.min affine.prefetch "
      "affine.store affine.vector_load affine.vector_store",
      "map");
  ops.acceptAttributes("affine.delinearize_index affine.linearize_index",
                       "static_basis");
  ops.acceptAttributes("affine.linearize_index", "disjoint");
  ops.acceptAttributes("affine.dma_start affine.dma_wait",
                       "dst_map src_map tag_map");
  ops.acceptAttributes("affine.for", "lowerBoundMap step upperBoundMap");
  ops.acceptAttributes("affine.if", "condition");
  ops.acceptAttributes("affine.parallel",
                       "lowerBoundsGroups lowerBoundsMap reductions steps "
                       "upperBoundsGroups upperBoundsMap");
  ops.acceptAttributes("affine.prefetch", "isDataCache isWrite localityHint");
}

} // namespace loopfuzz::interpreter
