#include "dialects/index/Parts.h"

#include "fuzzers/generator/IntegerOps.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;
using namespace loopfuzz;

/// The index dialect has folders of its own, which must hold in any width.
static void emitIndexArithmetic(ProgramBuilder &b) {
  Value value =
      b.percent(30)
          ? index::ConstantOp::create(b, b.scalars.pickNumber())
          : b.indices.materialize(b.indices.pickTerm(/*affine=*/false));
  StringRef name;
  do {
    // One op twice over lets its constants be combined.
    if (name.empty() || b.percent(65))
      name = b.random.pick(ArrayRef(integerOps)).second;
    int64_t number = name.starts_with("sh") ? b.random.below(8)
                     : isDivision(name)     ? b.random.oneOf({1, 2, 3, -2, -3})
                                            : b.scalars.pickNumber();
    Values operands = {value, index::ConstantOp::create(b, number)};
    if (!name.starts_with("sh") && !isDivision(name) && b.percent(40))
      operands = {b.percent(50) ? operands[1]
                                : b.scalars.pick(b.getIndexType()),
                  value};
    value = b.create(b.getLoc(), b.getStringAttr("index." + name), operands,
                     value.getType())
                ->getResult(0);
  } while (b.percent(45));
  if (b.percent(55))
    index::CmpOp::create(
        b, index::IndexCmpPredicate(b.random.below(10)), value,
        b.scalars.index(b.percent(50) ? 0 : b.scalars.pickNumber()));
  else if (b.percent(30))
    index::CastSOp::create(b, b.getIntegerType(b.random.oneOf({8, 32, 64})),
                           value);
}

void loopfuzz::addIndexStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Arithmetic).add(emitIndexArithmetic, 3);
}
