#include "fuzzers/generator/Kernels.h"

#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include <cmath>

using namespace mlir;
using namespace loopfuzz;

namespace {
class KernelChain {
public:
  KernelChain(ProgramBuilder &b, LoopKind kind, Type element)
      : b(b), kind(kind), element(element) {}
  void build();

private:
  /// One nest that reads `input`; returns what it writes, or null.
  Value addKernel(Value input, bool isLast);
  Value makeBuffer(unsigned rank, bool isLocal);
  Value read(Value buffer, ValueRange indices, bool hasHalo);
  Value evaluate(Value input, ValueRange indices, bool hasHalo);
  Value mix(Value lhs, Value rhs);
  bool canNest(unsigned depth) {
    return std::pow(size, depth) * b.scope.countIterations() <=
           b.loops.getIterationBudget() * 2;
  }

  ProgramBuilder &b;
  LoopKind kind;
  Type element;
  int64_t size = 0;
  AffineExpr end;
  Values buffers;
};
} // namespace

static unsigned rankOf(Value buffer) {
  return cast<MemRefType>(buffer.getType()).getRank();
}

Value KernelChain::makeBuffer(unsigned rank, bool isLocal) {
  auto type = MemRefType::get(SmallVector<int64_t>(rank, size), element);
  if (isLocal)
    return b.buffers.allocate(type, /*onStack=*/b.percent(15));
  return isScalar(element) ? b.buffers.add(type) : b.function.addArgument(type);
}

Value KernelChain::mix(Value lhs, Value rhs) {
  if (isScalar(element))
    return b.scalars.combine(lhs, rhs);
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(element));
  return b.scalars.binary(isFloat ? "addf" : "addi", lhs, rhs);
}

Value KernelChain::read(Value buffer, ValueRange indices, bool hasHalo) {
  SmallVector<unsigned> order = b.random.order(indices.size(), 20);
  size_t rank = rankOf(buffer);
  size_t skipped = rank < order.size() && b.percent(50) ? 1 : 0;
  Access access{buffer};
  for (size_t dim = 0; dim < rank; ++dim) {
    AffineExpr place =
        b.indices.term(indices[order[(dim + skipped) % order.size()]]);
    if (hasHalo)
      place = place + b.random.between(-1, 1);
    if (b.percent(12))
      place = b.random.oneOf({size - 1 - place, place.floorDiv(2), place % 2,
                              (place + 1) % size,
                              b.indices.number(b.random.below(size))});
    access.subscripts.push_back(place);
  }
  return b.accesses.load(access);
}

Value KernelChain::evaluate(Value input, ValueRange indices, bool hasHalo) {
  Value value = read(input, indices, hasHalo);
  while (b.percent(hasHalo ? 50 : 30))
    value = mix(value, read(hasHalo ? input : b.random.pick(buffers), indices,
                            hasHalo));
  return b.percent(50) ? mix(value, value) : value;
}

Value KernelChain::addKernel(Value input, bool isLast) {
  unsigned depth = std::max(rankOf(input), 1U);
  depth += depth < 3 && canNest(depth + 1) && b.percent(20);
  // Overwriting what an earlier nest used adds an anti or output dependence.
  bool isSerial = kind == LoopKind::Affine;
  bool overwrites = isSerial && b.percent(25);
  bool hasHalo = size > 2 && b.percent(overwrites ? 50 : 20);
  Spans spans(depth, Span{{b.indices.number(hasHalo)}, {end - hasHalo}});
  bool hasGaps = b.sometimes(Feature::Steps, 10);
  spans[b.random.below(depth)].step += hasGaps;

  // The loops that subscript the output. It accumulates over any other.
  SmallVector<unsigned> kept = b.random.order(depth, 20);
  bool reduces = isSerial && b.percent(b.has(Feature::Reductions) ? 55 : 28);
  bool carries = reduces && isScalar(element) && b.percent(55);
  if (reduces)
    llvm::erase(kept, carries ? depth - 1 : b.random.below(depth));
  bool fills = !hasHalo && !hasGaps && (carries || !reduces) &&
               isa<AffineConstantExpr>(end);
  Value output = b.random.pick(buffers);
  if (!overwrites || rankOf(output) != kept.size())
    output = makeBuffer(kept.size(), fills && !isLast && !b.scope.mustLead() &&
                                         b.percent(60));
  if (!output)
    return {};
  int64_t shift = hasHalo && b.percent(50) ? b.random.oneOf({-1, 1}) : 0;
  auto place = [&](ValueRange indices) {
    Access access{output};
    for (unsigned dim : kept)
      access.subscripts.push_back(b.indices.term(indices[dim]) +
                                  (dim == kept.back() ? shift : 0));
    return access;
  };

  if (!carries) {
    bool isParallel = isSerial && !reduces &&
                      !llvm::is_contained(buffers, output) &&
                      b.sometimes(Feature::AffineParallel, 30);
    b.loops.buildNest(isParallel ? LoopKind::AffineParallel : kind, spans,
                      [&](ValueRange indices) {
                        Value value = evaluate(input, indices, hasHalo);
                        if (reduces)
                          value = mix(b.accesses.load(place(indices)), value);
                        b.accesses.store(value, place(indices));
                      });
    return output;
  }
  b.loops.buildNest(kind, ArrayRef(spans).drop_back(), [&](ValueRange outer) {
    auto body = [&](ValueRange inner, ValueRange sum) {
      Values indices(outer);
      indices.push_back(inner[0]);
      return Values{b.scalars.reduce(b.scalars.pickReduction(element), sum[0],
                                     evaluate(input, indices, hasHalo))};
    };
    Value start = b.scalars.constant(element, b.scalars.pickNumber());
    b.accesses.store(
        b.loops.buildNest(kind, spans.back(), start, body)->getResult(0),
        place(outer));
  });
  return output;
}

void KernelChain::build() {
  // The subscripts count on the very spans that the nests are given.
  auto rectangular = b.loops.keepRectangular();
  unsigned rank = b.random.oneOf({1, 1, 2, 2, 2, 2, 3});
  for (size = b.profile.extent; size > 2 && !canNest(rank);)
    --size;
  end = b.indices.number(size);
  if (!b.scope.mustLead() && b.sometimes(Feature::DynamicBounds, 20))
    end = b.indices.term(b.indices.dynamicIndex({2, size}));
  Value input = makeBuffer(rank, /*isLocal=*/false);
  if (!input || !b.indices.isAffine(end))
    return;
  buffers = {input};
  for (int left = b.random.oneOf({2, 2, 2, 3, 3, 4}); left--;) {
    Value output = addKernel(input, /*isLast=*/left == 0);
    if (!output)
      break;
    if (!llvm::is_contained(buffers, output))
      buffers.push_back(output);
    // A nest that reads the same input again is a sibling, not a consumer.
    if (b.percent(70))
      input = output;
    if (left > 0 && b.percent(10)) {
      auto staysInBlock = b.scope.keepBlockWhole();
      emitStatement(b);
    }
  }
  for (Value buffer : buffers)
    if (buffer.getDefiningOp<memref::AllocOp>() && b.percent(40) &&
        !(b.percent(25) && b.function.addResult(buffer)))
      memref::DeallocOp::create(b, buffer);
}

void loopfuzz::buildKernelChain(ProgramBuilder &b, LoopKind kind,
                                Type element) {
  KernelChain(b, kind, element).build();
}
