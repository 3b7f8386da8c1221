// What a worker keeps from one job to the next.

#ifndef LOOPFUZZ_HARNESS_SANDBOX_WORKER_H
#define LOOPFUZZ_HARNESS_SANDBOX_WORKER_H

#include "ir/Context.h"

namespace loopfuzz {

class Worker {
public:
  Worker() { context->allowUnregisteredDialects(); }

  mlir::MLIRContext &getContext() { return *context; }

  /// Null if `ir` is not valid.
  Module parse(llvm::StringRef ir) {
    return llvm::expectedToOptional(parseModule(ir, *context))
        .value_or(Module());
  }

  /// The worker's one object of this type, which is made on first use.
  template <typename Cache>
  Cache &getCache() {
    static const char key = 0;
    std::shared_ptr<void> &cache = caches[&key];
    if (!cache)
      cache = std::make_shared<Cache>();
    return *static_cast<Cache *>(cache.get());
  }

private:
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::SmallDenseMap<const void *, std::shared_ptr<void>> caches;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SANDBOX_WORKER_H
