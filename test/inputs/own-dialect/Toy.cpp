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
} // namespace

// Only in the fuzzer's build of this file.
#if __has_feature(address_sanitizer)
#include <loopfuzz/Fuzzer.h>

void loopfuzz::setUpFuzzer(Fuzzer &fuzzer) {
  fuzzer.dialects.insert<ToyDialect>();
  fuzzer.addPass<CountPass>({Feature::AffineIf})
      .option("bucket", "1|3")
      .after({getenv("TOY_AFTER") ? getenv("TOY_AFTER") : "canonicalize"});
}
#endif
