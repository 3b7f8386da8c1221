#include "interpreter/Values.h"

#include "llvm/Support/Format.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

ScalarType ScalarType::get(Type type) {
  if (isa<IndexType>(type))
    return {64, 0};
  if (auto integer = dyn_cast<IntegerType>(type))
    return {uint8_t(integer.getWidth() <= 64 ? integer.getWidth() : 0), 0};
  if (isa<Float32Type>(type))
    return {32, 24};
  if (isa<Float64Type>(type))
    return {64, 53};
  if (isa<Float16Type>(type))
    return {16, 11};
  if (isa<BFloat16Type>(type))
    return {16, 8};
  if (auto shaped = dyn_cast<ShapedType>(type))
    return get(shaped.getElementType());
  return {};
}

double ScalarType::round(double value) const {
  if (width == 32)
    return float(value);
  if (width == 64 || value == 0 || !std::isfinite(value))
    return value;
  int maxExponent = (1 << (width - precision - 1)) - 1;
  int exponent = std::max(std::ilogb(value), 1 - maxExponent);
  double unit = std::ldexp(1.0, exponent - precision + 1);
  double rounded = std::nearbyint(value / unit) * unit;
  return std::fabs(rounded) < std::ldexp(2.0, maxExponent)
             ? rounded
             : std::copysign(INFINITY, value);
}

const llvm::fltSemantics &ScalarType::getSemantics() const {
  if (width == 16)
    return precision == 8 ? APFloat::BFloat() : APFloat::IEEEhalf();
  return width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

APFloat ScalarType::toFloat(double value) const {
  APFloat narrow(value);
  bool losesInfo = false;
  narrow.convert(getSemantics(), APFloat::rmNearestTiesToEven, &losesInfo);
  return narrow;
}

Val ScalarType::fromBits(uint64_t bits) const {
  if (!isFloat())
    return makeInt(wrap(bits));
  return makeReal(APFloat(getSemantics(), APInt(width, toUnsigned(bits)))
                      .convertToDouble());
}

Val ScalarType::toBits(Val value, bool isOutput) const {
  if (!isFloat() || !value.isDefined())
    return value;
  if (!isOutput && (std::isnan(value.real) || value.error > 0))
    return makeUndefined(State::Unspecified);
  return makeInt(toFloat(value.real).bitcastToAPInt().getSExtValue());
}

std::string ScalarType::print(Val value) const {
  static const char *const states[] = {"", "unspecified", "uninitialised",
                                       "poison"};
  if (!value.isDefined())
    return states[int(value.state)];
  if (!isFloat())
    return std::to_string(width == 1 ? -value.integer : value.integer);
  if (std::isnan(value.real))
    return "nan";
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.17g", value.real);
  if (value.error == eitherSign)
    return "a zero of either sign";
  if (value.error > 0)
    llvm::raw_string_ostream(text) << llvm::format(" +- %.2g", value.error);
  return text;
}

int64_t countElements(ArrayRef<int64_t> sizes) {
  int64_t count = 1;
  for (int64_t size : sizes)
    if (__builtin_mul_overflow(count, size, &count))
      count = INT64_MAX;
  return count;
}

Ints getRowMajorStrides(ArrayRef<int64_t> sizes) {
  Ints strides(sizes.size(), 1);
  for (size_t i = sizes.size(); i-- > 1;)
    strides[i - 1] = uint64_t(strides[i]) * sizes[i];
  return strides;
}

void forEachIndex(ArrayRef<int64_t> sizes,
                  function_ref<void(ArrayRef<int64_t>, int64_t)> visit) {
  Ints index(sizes.size(), 0);
  for (int64_t position = 0, end = countElements(sizes); position < end;
       ++position) {
    visit(index, position);
    for (size_t i = sizes.size(); i-- > 0; index[i] = 0)
      if (++index[i] < sizes[i])
        break;
  }
}

Ints delinearize(int64_t position, ArrayRef<int64_t> sizes) {
  Ints index(sizes.size());
  for (size_t i = sizes.size(); i-- > 0; position /= sizes[i])
    index[i] = position % sizes[i];
  return index;
}

std::string printInts(ArrayRef<int64_t> values) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(values, os);
  return "[" + text + "]";
}

} // namespace loopfuzz::interpreter
