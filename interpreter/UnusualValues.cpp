#include "interpreter/UnusualValues.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

static SmallVector<Val, 24> getSpecialFloats(ScalarType type) {
  double largest = APFloat::getLargest(type.getSemantics()).convertToDouble();
  double smallest = APFloat::getSmallest(type.getSemantics()).convertToDouble();
  // From here on, a float has no fraction.
  double whole = std::ldexp(1.0, type.precision - 1);
  double belowHalf = 0.5 - 0.25 / whole, infinity = INFINITY;
  SmallVector<Val, 24> values;
  for (double value :
       {0.0,       1.5,      -0.0,   double(NAN), -0.5,   1.0,
        infinity,  0.1,      -1.0,   largest,     2.5,    -infinity,
        3.0,       smallest, -2.5,   whole + 1,   0.5,    -largest,
        belowHalf, 0x1p7,    0x1p15, 0x1p31,      -0x1p63})
    values.push_back(makeReal(type.round(value)));
  return values;
}

SmallVector<Val, 24> getSpecialValues(ScalarType type) {
  if (type.isFloat())
    return getSpecialFloats(type);
  int64_t least = type.getMin(), width = type.width, one = 1;
  SmallVector<Val, 24> values;
  for (int64_t value : std::initializer_list<int64_t>{0,
                                                      -1,
                                                      256,
                                                      1,
                                                      least,
                                                      2,
                                                      ~least,
                                                      -2,
                                                      128,
                                                      3,
                                                      one << 32,
                                                      least + 1,
                                                      255,
                                                      width,
                                                      one << 31,
                                                      -3,
                                                      65536,
                                                      127,
                                                      (one << 32) + 1,
                                                      width - 1,
                                                      -129,
                                                      32768,
                                                      (one << 31) - 1}) {
    value = type.wrap(value);
    if (llvm::none_of(values, [&](Val seen) { return seen.integer == value; }))
      values.push_back(makeInt(value));
  }
  return values;
}

Val getWideValue(ScalarType type, uint64_t randomBits) {
  if (!type.isFloat())
    return makeInt(type.wrap(randomBits));
  return makeReal(type.round(std::ldexp(double(int64_t(randomBits)), -60)));
}

Val getNeighbour(ScalarType type, Val value, int distance) {
  if (!type.isFloat())
    return makeInt(type.wrap(uint64_t(value.integer) + distance));
  APFloat real = type.toFloat(value.real);
  for (int step = 0; step < std::abs(distance); ++step)
    real.next(/*nextDown=*/distance < 0);
  return makeReal(real.convertToDouble());
}

} // namespace loopfuzz::interpreter
