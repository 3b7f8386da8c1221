#include "passes/Subscripts.h"

#include "mlir/Analysis/Presburger/Simplex.h"
#include "llvm/ADT/DenseMap.h"

#include <numeric>

using namespace mlir;
using namespace loopfuzz;

bool SubscriptTester::varies(AffineExpr expr) {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr))
    return varies(binary.getLHS()) || varies(binary.getRHS());
  auto symbol = dyn_cast<AffineSymbolExpr>(expr);
  return symbol && variables[symbol.getPosition()].depth >=
                       variables[counter.getPosition()].depth;
}

//===----------------------------------------------------------------------===//
// One dimension at a time
//===----------------------------------------------------------------------===//

/// A subscript as one mapped loop sees it: `fixed + stride * counter + rest`,
/// where `fixed` is the same in all iterations and `rest` is a constant plus
/// terms that are not.
struct SubscriptTester::Subscript {
  FlatSum fixed;
  int64_t stride = 0, constant = 0;
  /// The bounds of `rest`, and a divisor of its terms.
  WideInt min = 0, max = 0;
  int64_t divisor = 0;
};

SubscriptTester::Subscript SubscriptTester::split(AffineExpr expr) {
  FlatSum sum(expr);
  Subscript subscript;
  subscript.min = subscript.max = subscript.constant = sum.constant;
  for (auto [term, factor] : sum.terms) {

    if (term == counter) {
      subscript.stride = factor;
    } else if (!varies(term)) {
      subscript.fixed.add(term, factor);
    } else {
      SubscriptVariable range{};
      if (auto symbol = dyn_cast<AffineSymbolExpr>(term))
        range = variables[symbol.getPosition()];
      else if (term.getKind() == AffineExprKind::Mod)
        range = {0, 0,
                 getConstantValue(cast<AffineBinaryOpExpr>(term).getRHS())
                         .value_or(INT64_MAX) -
                     1};
      subscript.min += WideInt(factor) * (factor > 0 ? range.min : range.max);
      subscript.max += WideInt(factor) * (factor > 0 ? range.max : range.min);
      subscript.divisor = std::gcd(subscript.divisor, factor);
    }
  }
  return subscript;
}

/// Whether subscripts that are equal belong to the same iteration.
bool SubscriptTester::determineIteration(ArrayRef<Subscript> subscripts,
                                         int64_t last) {
  const Subscript &first = subscripts.front();
  WideInt min = first.min, max = first.max;
  int64_t divisor = 0;
  for (const Subscript &subscript : subscripts) {
    if (subscript.stride != first.stride)
      return false;
    min = std::min(min, subscript.min);
    max = std::max(max, subscript.max);
    divisor = std::gcd(std::gcd(divisor, subscript.divisor),
                       subscript.constant - first.constant);
  }
  // Either the rest cannot make up for one iteration, or it moves in steps
  // that no number of iterations makes up for.
  int64_t stride = std::abs(first.stride);
  return stride != 0 &&
         (max - min < stride || divisor / std::gcd(divisor, stride) > last);
}

/// Whether two subscripts differ in any two iterations.
bool SubscriptTester::neverMeet(const Subscript &lhs, const Subscript &rhs,
                                int64_t last) {
  auto isBelow = [&](const Subscript &low, const Subscript &high) {
    return low.max + WideInt(std::max<int64_t>(low.stride, 0)) * last <
           high.min + WideInt(std::min<int64_t>(high.stride, 0)) * last;
  };
  int64_t divisor = std::gcd(std::gcd(lhs.stride, rhs.stride),
                             std::gcd(lhs.divisor, rhs.divisor));
  return isBelow(lhs, rhs) || isBelow(rhs, lhs) ||
         (divisor != 0 && (lhs.constant - rhs.constant) % divisor != 0);
}

bool SubscriptTester::areApartInOneDimension(ArrayRef<Subscripts> accesses) {
  int64_t last = variables[counter.getPosition()].max;
  for (size_t dim = 0; dim < accesses.front().size(); ++dim) {
    SmallVector<Subscript, 2> subscripts;
    bool areComparable = llvm::all_of(accesses, [&](Subscripts access) {
      if (!access[dim])
        return false;
      auto &terms = subscripts.emplace_back(split(access[dim])).fixed.terms;
      auto &firstTerms = subscripts.front().fixed.terms;
      return std::is_permutation(terms.begin(), terms.end(), firstTerms.begin(),
                                 firstTerms.end());
    });
    if (areComparable && (determineIteration(subscripts, last) ||
                          (accesses.size() == 2 &&
                           neverMeet(subscripts[0], subscripts[1], last))))
      return true;
  }
  return false;
}

//===----------------------------------------------------------------------===//
// All dimensions together
//===----------------------------------------------------------------------===//

/// Linear constraints on two iterations. Each term of an expression is an
/// unknown: one for both iterations, or one for each if it varies.
class SubscriptTester::System {
public:
  /// `factor * expr`, as iteration 0 or 1 sees it.
  struct Part {
    AffineExpr expr;
    int iteration;
    int64_t factor;
  };

  explicit System(SubscriptTester &tester) : tester(tester) {}

  /// Requires that the sum of `parts` and `constant` is not negative.
  void require(ArrayRef<Part> parts, int64_t constant = 0) {
    if (rows.size() < kMaxRows)
      addRow(parts, constant);
  }

  bool isEmpty() {
    presburger::Simplex simplex(columns.size());
    for (Row &row : rows) {
      SmallVector<llvm::DynamicAPInt> dense(columns.size());
      for (auto &[column, factor] : row.terms)
        dense[column] += factor;
      dense.push_back(row.constant);
      simplex.addInequality(dense);
    }
    return simplex.isEmpty();
  }

private:
  /// Constraints past these are dropped, which can only add solutions.
  static constexpr size_t kMaxRows = 96;

  struct Row {
    SmallVector<std::pair<unsigned, llvm::DynamicAPInt>> terms;
    llvm::DynamicAPInt constant;
  };

  void addRow(ArrayRef<Part> parts, int64_t constant) {
    size_t index = rows.size();
    rows.push_back({{}, llvm::DynamicAPInt(constant)});
    for (const Part &part : parts) {
      FlatSum sum(part.expr);
      llvm::DynamicAPInt scale(part.factor);
      rows[index].constant += scale * sum.constant;
      for (auto [term, factor] : sum.terms) {
        unsigned column = getColumn(term, part.iteration);
        rows[index].terms.emplace_back(column, scale * factor);
      }
    }
  }

  unsigned getColumn(AffineExpr term, int iteration) {
    auto [known, isNew] = columns.try_emplace(
        {term, tester.varies(term) ? iteration : 0}, columns.size());
    unsigned column = known->second;
    if (isNew)
      define(term, iteration);
    return column;
  }

  /// Adds what is known of a term. Nothing is of a semi-affine one.
  void define(AffineExpr term, int iteration) {
    if (auto symbol = dyn_cast<AffineSymbolExpr>(term)) {
      for (AffineExpr bound :
           tester.variables[symbol.getPosition()].nonNegative)
        require({{bound, iteration, 1}});
      return;
    }
    auto binary = cast<AffineBinaryOpExpr>(term);
    std::optional<int64_t> divisor = getConstantValue(binary.getRHS());
    if (!divisor)
      return;
    AffineExpr dividend = binary.getLHS();
    if (term.getKind() == AffineExprKind::Mod) {
      AffineExpr quotient = dividend.floorDiv(binary.getRHS());
      for (int64_t sign : {1, -1})
        require({{dividend, iteration, sign},
                 {quotient, iteration, -sign * *divisor},
                 {term, iteration, -sign}});
      return;
    }
    int64_t sign = term.getKind() == AffineExprKind::FloorDiv ? 1 : -1;
    require({{dividend, iteration, sign}, {term, iteration, -sign * *divisor}});
    require({{dividend, iteration, -sign}, {term, iteration, sign * *divisor}},
            *divisor - 1);
  }

  SubscriptTester &tester;
  DenseMap<std::pair<AffineExpr, int>, unsigned> columns;
  SmallVector<Row> rows;
};

bool SubscriptTester::haveNoSolution(Subscripts first, Subscripts second,
                                     bool areInLoop) {
  return llvm::all_of(std::array<int64_t, 2>{1, -1}, [&](int64_t order) {
    System system(*this);
    if (areInLoop)
      system.require({{counter, 0, order}, {counter, 1, -order}}, -1);
    for (auto [lhs, rhs] : llvm::zip_equal(first, second))
      if (lhs && rhs)
        for (int64_t sign : {1, -1})
          system.require({{lhs, 0, sign}, {rhs, 1, -sign}});
    return system.isEmpty();
  });
}
