#include "fuzzers/generator/Lanes.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace loopfuzz;

Shape loopfuzz::pickSmallShape(ProgramBuilder &b) {
  Shape shape(b.random.oneOf({1, 1, 2, 2, 2, 3}));
  for (int64_t &size : shape)
    size = shape.size() == 3 ? b.random.between(1, 2) + b.percent(15)
                             : b.random.oneOf({1, 2, 2, 3, 4});
  return shape;
}

Shape loopfuzz::factorize(ProgramBuilder &b, int64_t count) {
  Shape shape = {count};
  for (int left = b.random.below(3); left--;) {
    int64_t factor = b.random.oneOf({1, 2, 2, 3, 4});
    factor = shape[0] % factor == 0 ? factor : 1;
    shape[0] /= factor;
    shape.push_back(factor);
  }
  b.random.shuffle(shape);
  return shape;
}

Values loopfuzz::pickScalars(ProgramBuilder &b, ShapedType type) {
  Values few, all;
  while (few.size() < 4)
    few.push_back(b.scalars.pick(type.getElementType()));
  while (int64_t(all.size()) < type.getNumElements())
    all.push_back(b.random.pick(few));
  return all;
}

SmallVector<OpFoldResult> loopfuzz::pickPosition(ProgramBuilder &b,
                                                 ArrayRef<int64_t> shape,
                                                 size_t count) {
  SmallVector<OpFoldResult> position;
  for (int64_t size : shape.take_front(count))
    position.push_back(b.indices.indexOrAttr(b.random.below(size), 15));
  return position;
}

Value loopfuzz::makeMask(ProgramBuilder &b, VectorType type) {
  Shape ends;
  for (int64_t size : type.getShape())
    ends.push_back(b.random.between(1, size));
  if (b.percent(35))
    return vector::ConstantMaskOp::create(b, type, ends);
  Values values;
  for (int64_t end : ends)
    values.push_back(
        b.percent(60)
            ? b.scalars.index(end + b.random.oneOf({0, 0, -2, 2}))
            : b.indices.materialize(b.indices.pickTerm(/*affine=*/false)));
  return vector::CreateMaskOp::create(b, type, values);
}

void loopfuzz::observeVector(ProgramBuilder &b, Value lanes) {
  auto type = dyn_cast<VectorType>(lanes.getType());
  if (!type || (b.percent(60) && b.function.addResult(lanes)))
    return;
  do
    vector::ExtractOp::create(b, lanes,
                              pickPosition(b, type.getShape(), type.getRank()));
  while (b.percent(50));
}
