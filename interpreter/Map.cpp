#include "interpreter/Map.h"

using namespace mlir;

namespace loopfuzz::interpreter {

std::optional<Map> Map::compile(ArrayRef<AffineExpr> expressions,
                                unsigned numDims, Slots operands,
                                Arena &arena) {
  // Shared subexpressions can make the tree exponentially large.
  constexpr size_t maxTerms = 1 << 14;
  auto place = [&](unsigned position) -> int64_t {
    return operands.empty() ? position : operands[position];
  };
  // Postfix order is the reverse of visiting a node, its right, then its left.
  SmallVector<Term, 32> terms;
  SmallVector<AffineExpr, 16> pending(expressions);
  while (!pending.empty()) {
    if (terms.size() == maxTerms)
      return std::nullopt;
    AffineExpr expression = pending.pop_back_val();
    Term term{expression.getKind(), 0};
    if (term.kind == AffineExprKind::Constant) {
      term.value = cast<AffineConstantExpr>(expression).getValue();
    } else if (term.kind == AffineExprKind::DimId) {
      term.value = place(cast<AffineDimExpr>(expression).getPosition());
    } else if (term.kind == AffineExprKind::SymbolId) {
      term.value =
          place(numDims + cast<AffineSymbolExpr>(expression).getPosition());
    } else {
      auto binary = cast<AffineBinaryOpExpr>(expression);
      pending.append({binary.getLHS(), binary.getRHS()});
    }
    terms.push_back(term);
  }
  std::reverse(terms.begin(), terms.end());
  return Map{ArrayRef(terms).copy(arena)};
}

namespace {
struct Trouble {
  bool overflow = false, negativeDivisor = false;
  /// The first divisor that is zero, or is not defined.
  std::optional<Val> fatalDivisor;
  /// The extremes of all that was computed on the way.
  int64_t least = 0, most = 0;
};
} // namespace

static void combine(AffineExprKind kind, Val &left, Val right,
                    Trouble &trouble) {
  int64_t &a = left.integer, b = right.integer;
  bool divides = kind != AffineExprKind::Add && kind != AffineExprKind::Mul;
  if (divides && (!right.isDefined() || b <= 0)) {
    if (right.isDefined() && b < 0)
      trouble.negativeDivisor = true;
    else if (!trouble.fatalDivisor)
      trouble.fatalDivisor = right;
    right.state = State::Poison;
  }
  left.state = std::max(left.state, right.state);
  if (!left.isDefined())
    return;
  // Lowerings negate the dividend.
  trouble.overflow |= divides && a == INT64_MIN;
  if (kind == AffineExprKind::Add)
    trouble.overflow |= __builtin_add_overflow(a, b, &a);
  else if (kind == AffineExprKind::Mul)
    trouble.overflow |= __builtin_mul_overflow(a, b, &a);
  else if (kind == AffineExprKind::Mod)
    a = positiveMod(a, b);
  else
    a = kind == AffineExprKind::FloorDiv ? floorDiv(a, b) : ceilDiv(a, b);
}

static Trouble evaluateTerms(ArrayRef<Map::Term> terms, const Val *operands,
                             Vals &stack) {
  Trouble trouble;
  for (const Map::Term &term : terms) {
    if (term.kind == AffineExprKind::Constant) {
      stack.push_back(makeInt(term.value));
    } else if (term.kind > AffineExprKind::LAST_AFFINE_BINARY_OP) {
      stack.push_back(operands[term.value]);
    } else {
      Val right = stack.pop_back_val();
      combine(term.kind, stack.back(), right, trouble);
    }
    trouble.least = std::min(trouble.least, stack.back().integer);
    trouble.most = std::max(trouble.most, stack.back().integer);
  }
  return trouble;
}

bool Map::apply(Machine &m, Vals &results) const {
  Trouble trouble = evaluateTerms(terms, m.frame, results);
  m.settings.fuel -= terms.size() / 16;
  m.noteIndex(trouble.least);
  m.noteIndex(trouble.most);
  if (trouble.overflow)
    m.overflow();
  if (trouble.negativeDivisor)
    m.invalid(Rule::NegativeDivisor);
  if (trouble.fatalDivisor)
    m.requireDivisor(*trouble.fatalDivisor);
  return m.isFine();
}

bool Map::require(Machine &m, Ints &results, const char *use) const {
  Vals values;
  if (!apply(m, values))
    return false;
  for (Val value : values) {
    if (!m.require(value, use))
      return false;
    results.push_back(value.integer);
  }
  return true;
}

std::optional<Ints> Map::evaluate(ArrayRef<int64_t> dims,
                                  ArrayRef<int64_t> symbols) const {
  Vals operands, values;
  for (ArrayRef<int64_t> group : {dims, symbols})
    for (int64_t operand : group)
      operands.push_back(makeInt(operand));
  Trouble trouble = evaluateTerms(terms, operands.data(), values);
  if (trouble.overflow || trouble.negativeDivisor || trouble.fatalDivisor)
    return std::nullopt;
  Ints results;
  for (Val value : values)
    results.push_back(value.integer);
  return results;
}

const View *Place::find(Machine &m, int64_t &address) const {
  const View *view = m.getView(memref);
  Ints index;
  if (!view || !subscripts.require(m, index, "accesses memory through"))
    return nullptr;
  std::optional<int64_t> found = m.locate(*view, index);
  address = found.value_or(0);
  return found ? view : nullptr;
}

} // namespace loopfuzz::interpreter
