#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {
struct ToyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyDialect)

  explicit ToyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
    allowUnknownOperations();
  }
  static StringRef getDialectNamespace() { return "toy"; }
};

struct CountPass : PassWrapper<CountPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CountPass)

  CountPass() = default;
  CountPass(const CountPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "toy-count"; }
  void runOnOperation() override {
    std::vector<unsigned> counts(3);
    getOperation()->walk([&](Operation *op) {
      if (op->getName().getStringRef() == "affine.if")
        tally(counts.data());
    });
  }
  void tally(unsigned *counts) const { ++counts[bucket]; }

  Option<unsigned> bucket{*this, "bucket"};
};

/// Takes `toy.double` for the identity, which it is only for zero.
struct FoldPass : PassWrapper<FoldPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldPass)

  StringRef getArgument() const override { return "toy-fold"; }
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (op->getName().getStringRef() != "toy.double")
        return;
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    });
  }
};
} // namespace

// Only in the fuzzer's build of this file.
#if __has_feature(address_sanitizer)
#include <loopfuzz/Dialect.h>

using loopfuzz::interpreter::Machine;
using loopfuzz::interpreter::ScalarOp;
using loopfuzz::interpreter::Val;

static const loopfuzz::Feature toyOps;

static Val doubleInteger(Machine &, const ScalarOp &op, const Val *x) {
  return op.out.fromInt(2 * uint64_t(x[0].integer));
}

static void emitDouble(loopfuzz::ProgramBuilder &b) {
  Value operand = b.scalars.pick(b.getI32Type());
  b.create(b.getLoc(), b.getStringAttr("toy.double"), operand,
           operand.getType());
}

void loopfuzz::setUpFuzzer(Fuzzer &fuzzer) {
  fuzzer.dialects.insert<ToyDialect>();
  fuzzer.addPass<CountPass>({Feature::AffineIf})
      .option("bucket", "1|3")
      .after({getenv("TOY_AFTER") ? getenv("TOY_AFTER") : "canonicalize"});

  fuzzer.preloadDialect("toy");
  fuzzer.ops.addKernel("toy.double", {doubleInteger});
  fuzzer.construct(toyOps).add(emitDouble, 10);
  fuzzer.addPass<FoldPass>({toyOps});
}
#endif
