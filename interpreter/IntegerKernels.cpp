#include "interpreter/IntegerKernels.h"

#include "interpreter/Scalars.h"

using namespace mlir;

namespace loopfuzz::interpreter {

using Wide = __int128;
using UnsignedWide = unsigned __int128;

static const Val poison = makeUndefined(State::Poison);

static uint64_t getUnsigned(const ScalarOp &op, Val value) {
  return op.in.toUnsigned(value.integer);
}

/// Wraps a result that is given exactly, for signed and for unsigned operands.
static Val wrapResult(const ScalarOp &op, Wide asSigned,
                      UnsignedWide asUnsigned) {
  int64_t result = op.out.wrap(asSigned);
  if ((op.noSignedWrap && result != asSigned) ||
      (op.noUnsignedWrap && op.out.toUnsigned(result) != asUnsigned))
    return poison;
  return makeInt(result);
}

template <typename Operator>
static Val wrapping(Machine &m, const ScalarOp &op, const Val *x) {
  Wide exact = Operator()(Wide(x[0].integer), Wide(x[1].integer));
  if (op.isOnIndices && exact != int64_t(exact))
    m.wrappedIndices.set(uint64_t(exact) % 251);
  return wrapResult(op, exact,
                    Operator()(UnsignedWide(getUnsigned(op, x[0])),
                               UnsignedWide(getUnsigned(op, x[1]))));
}

namespace {
enum Division { Truncate, Floor, Ceil, Remainder };
} // namespace

template <Division Kind, bool IsSigned>
static Val divide(Machine &m, const ScalarOp &op, const Val *x) {
  if (!m.requireDivisor(x[1]))
    return poison;
  // Poison may be the least integer.
  if (IsSigned && x[1].integer == -1 && m.require(x[0], "divides by -1") &&
      x[0].integer == op.in.getMin())
    m.fail("division-overflow", "divides the least integer by -1");
  if (!m.isFine() || !x[0].isDefined())
    return x[0];
  int64_t a = x[0].integer, b = x[1].integer;
  uint64_t ua = getUnsigned(op, x[0]), ub = getUnsigned(op, x[1]);
  uint64_t quotient = IsSigned ? a / b : ua / ub;
  uint64_t remainder = IsSigned ? a % b : ua % ub;
  if (op.exact && remainder)
    return poison;
  if (Kind == Floor)
    quotient = floorDiv(a, b);
  if (Kind == Ceil)
    quotient = IsSigned ? ceilDiv(a, b) : quotient + (remainder != 0);
  return makeInt(op.out.wrap(Kind == Remainder ? remainder : quotient));
}

static Val shiftLeft(Machine &, const ScalarOp &op, const Val *x) {
  uint64_t amount = getUnsigned(op, x[1]);
  if (amount >= op.in.width)
    return poison;
  return wrapResult(op, x[0].integer * (Wide(1) << amount),
                    UnsignedWide(getUnsigned(op, x[0])) << amount);
}

template <bool IsSigned>
static Val shiftRight(Machine &, const ScalarOp &op, const Val *x) {
  uint64_t bits = getUnsigned(op, x[0]), amount = getUnsigned(op, x[1]);
  if (amount >= op.in.width || (op.exact && bits >> amount << amount != bits))
    return poison;
  return makeInt(IsSigned ? x[0].integer >> amount
                          : op.out.wrap(bits >> amount));
}

/// Sign extension keeps the unsigned order, so `uint64_t` serves every width.
template <typename Number, bool WantsLarger>
static Val pick(Machine &, const ScalarOp &, const Val *x) {
  return x[(Number(x[0].integer) < Number(x[1].integer)) == WantsLarger];
}

static Val compare(Machine &, const ScalarOp &op, const Val *x) {
  int64_t a = x[0].integer, b = x[1].integer;
  uint64_t ua = a, ub = b;
  // In the order of the predicates of both `arith.cmpi` and `index.cmp`.
  bool truths[] = {a == b, a != b,    (a < b),  a <= b,    (a > b),
                   a >= b, (ua < ub), ua <= ub, (ua > ub), ua >= ub};
  return makeBool(truths[op.variant]);
}

static Val castSigned(Machine &, const ScalarOp &op, const Val *x) {
  return wrapResult(op, x[0].integer, getUnsigned(op, x[0]));
}

static Val castUnsigned(Machine &, const ScalarOp &op, const Val *x) {
  return makeInt(op.out.wrap(getUnsigned(op, x[0])));
}

static Val select(Machine &, const ScalarOp &, const Val *x) {
  return x[0].isDefined() ? x[x[0].integer ? 1 : 2] : x[0];
}

static Val addExtended(Machine &, const ScalarOp &op, const Val *x) {
  UnsignedWide sum = getUnsigned(op, x[0]);
  sum += getUnsigned(op, x[1]);
  return makeInt(op.out.wrap(sum >> op.variant * op.in.width));
}

template <bool IsSigned>
static Val multiplyExtended(Machine &, const ScalarOp &op, const Val *x) {
  UnsignedWide product =
      IsSigned ? UnsignedWide(Wide(x[0].integer) * x[1].integer)
               : UnsignedWide(getUnsigned(op, x[0])) * getUnsigned(op, x[1]);
  return makeInt(op.out.wrap(product >> op.variant * op.in.width));
}

void addIntegerKernels(OpTable &ops, IntegerNames names) {
  struct Row {
    const char *arithName, *indexName;
    Kernel kernel;
    bool takesPoison = false;
  };
  static const Row rows[] = {
      {"addi", "add", wrapping<std::plus<>>},
      {"subi", "sub", wrapping<std::minus<>>},
      {"muli", "mul", wrapping<std::multiplies<>>},
      {"andi", "and", wrapping<std::bit_and<>>},
      {"ori", "or", wrapping<std::bit_or<>>},
      {"xori", "xor", wrapping<std::bit_xor<>>},
      {"divsi", "divs", divide<Truncate, true>, true},
      {"divui", "divu", divide<Truncate, false>, true},
      {"ceildivsi", "ceildivs", divide<Ceil, true>, true},
      {"ceildivui", "ceildivu", divide<Ceil, false>, true},
      {"floordivsi", "floordivs", divide<Floor, true>, true},
      {"remsi", "rems", divide<Remainder, true>, true},
      {"remui", "remu", divide<Remainder, false>, true},
      {"shli", "shl", shiftLeft},
      {"shrsi", "shrs", shiftRight<true>},
      {"shrui", "shru", shiftRight<false>},
      {"maxsi", "maxs", pick<int64_t, true>},
      {"maxui", "maxu", pick<uint64_t, true>},
      {"minsi", "mins", pick<int64_t, false>},
      {"minui", "minu", pick<uint64_t, false>},
      {"cmpi", "cmp", compare},
      {"index_cast", "casts", castSigned},
      {"index_castui", "castu", castUnsigned},
      {"extsi", nullptr, castSigned},
      {"extui", nullptr, castUnsigned},
      {"trunci", nullptr, castSigned},
      {"select", nullptr, select, true},
      {"addui_extended", nullptr, addExtended},
      {"mulsi_extended", nullptr, multiplyExtended<true>},
      {"mului_extended", nullptr, multiplyExtended<false>}};
  for (const Row &row : rows) {
    ScalarOp op{.kernel = row.kernel, .takesPoison = row.takesPoison};
    if (names == IntegerNames::Arith)
      ops.addKernel(std::string("arith.") + row.arithName, op);
    else if (row.indexName)
      ops.addKernel(std::string("index.") + row.indexName, op);
  }
}

} // namespace loopfuzz::interpreter
