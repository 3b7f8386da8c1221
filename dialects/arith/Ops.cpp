#include "dialects/arith/Parts.h"

#include "interpreter/FloatKernels.h"
#include "interpreter/IntegerKernels.h"
#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

template <typename Operator>
static Val arithmetic(Machine &, const ScalarOp &op, const Val *x) {
  return makeReal(op.out.round(Operator()(x[0].real, x[1].real)));
}

static double negate(double value) { return -value; }
static double same(double value) { return value; }

static Val takeRemainder(Machine &, const ScalarOp &, const Val *x) {
  return makeReal(std::fmod(x[0].real, x[1].real));
}

static Val compareFloats(Machine &, const ScalarOp &op, const Val *x) {
  double a = x[0].real, b = x[1].real;
  // The predicates are: false, seven ordered, seven unordered, true.
  if (std::isnan(a) || std::isnan(b))
    return makeBool(op.variant >= 8);
  bool eq = a == b, gt = a > b, lt = a < b;
  bool truths[] = {false, eq, gt,  !lt, lt,  !gt, !eq,   true,
                   eq,    gt, !lt, lt,  !gt, !eq, false, true};
  return makeBool(truths[op.variant]);
}

template <bool IsSigned>
static Val convertToFloat(Machine &, const ScalarOp &op, const Val *x) {
  // A detour through a double would round twice.
  APFloat result(op.out.getSemantics());
  result.convertFromAPInt(APInt(op.in.width, op.in.toUnsigned(x[0].integer)),
                          IsSigned, APFloat::rmNearestTiesToEven);
  return makeReal(result.convertToDouble());
}

template <bool IsSigned>
static Val convertToInteger(Machine &, const ScalarOp &op, const Val *x) {
  double whole = std::trunc(x[0].real);
  double end = std::ldexp(1.0, op.out.width - IsSigned);
  if (!(whole >= (IsSigned ? -end : 0) && whole < end))
    return makeUndefined(State::Poison);
  return makeInt(op.out.wrap(IsSigned ? int64_t(whole) : uint64_t(whole)));
}

static Val castBits(Machine &m, const ScalarOp &op, const Val *x) {
  Val bits = op.in.toBits(x[0], m.settings.isOutput);
  return bits.isDefined() ? op.out.fromBits(bits.integer) : bits;
}

void addArithOps(OpTable &ops) {
  struct Row {
    const char *name;
    Kernel kernel;
    FloatShape shape = FloatShape::Other;
    bool isReassociable = false;
  };
  static const Row rows[] = {
      {"arith.addf", arithmetic<std::plus<>>, FloatShape::Sum, true},
      {"arith.subf", arithmetic<std::minus<>>, FloatShape::Sum, true},
      {"arith.mulf", arithmetic<std::multiplies<>>, FloatShape::Other, true},
      {"arith.divf", arithmetic<std::divides<>>, FloatShape::Quotient},
      {"arith.remf", takeRemainder, FloatShape::Remainder},
      {"arith.negf", unary<negate>},
      {"arith.maximumf", pickFloat<true, false>},
      {"arith.minimumf", pickFloat<false, false>},
      {"arith.maxnumf", pickFloat<true, true>},
      {"arith.minnumf", pickFloat<false, true>},
      {"arith.cmpf", compareFloats, FloatShape::Predicate},
      {"arith.extf", unary<same>},
      {"arith.truncf", unary<same>},
      {"arith.sitofp", convertToFloat<true>},
      {"arith.uitofp", convertToFloat<false>},
      {"arith.fptosi", convertToInteger<true>},
      {"arith.fptoui", convertToInteger<false>},
      {"arith.bitcast", castBits}};
  for (auto [name, kernel, shape, isReassociable] : rows)
    ops.addKernel(
        name,
        {.kernel = kernel, .shape = shape, .isReassociable = isReassociable});
  addIntegerKernels(ops, IntegerNames::Arith);
  ops["arith.cmpf"] =
      decodeWithPredicate<arith::CmpFOp, &arith::CmpFOp::getPredicate>;
  ops["arith.cmpi"] =
      decodeWithPredicate<arith::CmpIOp, &arith::CmpIOp::getPredicate>;
  ops["arith.constant"] = decodeConstantOp;

  ops.acceptAttributes(
      "arith.addf arith.cmpf arith.divf arith.extf arith.maximumf "
      "arith.maxnumf arith.minimumf arith.minnumf arith.mulf arith.negf "
      "arith.remf arith.subf arith.truncf",
      "fastmath");
  ops.acceptAttributes(
      "arith.addi arith.muli arith.shli arith.subi arith.trunci",
      "overflowFlags");
  ops.acceptAttributes("arith.cmpf arith.cmpi", "predicate");
  ops.acceptAttributes("arith.constant", "value");
  ops.acceptAttributes("arith.divsi arith.divui arith.shrsi arith.shrui",
                       "isExact");
  ops.acceptAttributes("arith.extui arith.index_castui arith.uitofp", "nonNeg");
}

} // namespace loopfuzz::interpreter
