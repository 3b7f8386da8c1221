// How another project puts its own passes under test: see docs/extending.md.

#ifndef LOOPFUZZ_HARNESS_CATALOG_FUZZER_H
#define LOOPFUZZ_HARNESS_CATALOG_FUZZER_H

#include "harness/catalog/Entry.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/Pass.h"

#include <deque>

namespace loopfuzz {

/// The target that runs the passes of another project.
inline constexpr llvm::StringLiteral customTarget = "custom";

class Fuzzer {
public:
  using Create = std::unique_ptr<mlir::Pass>();

  /// Registers a pass and puts it under test. Its name and anchor are the
  /// pass's own; one that can run on any op runs on functions. Without `needs`
  /// it gets IR of every kind. The entry keeps the strings that it is given,
  /// and does not copy them.
  Entry &addPass(Create *create, std::initializer_list<Feature> needs = {});
  template <typename PassT>
  Entry &addPass(std::initializer_list<Feature> needs = {}) {
    return addPass(
        []() -> std::unique_ptr<mlir::Pass> {
          return std::make_unique<PassT>();
        },
        needs);
  }

  /// Dialects and extensions beyond those of stock mlir-opt.
  mlir::DialectRegistry dialects;

  /// As `setUpFuzzer` left it.
  static const Fuzzer &get();
  void addPassesTo(std::vector<PassEntry> &catalog) const;

private:
  std::deque<Entry> entries;
  /// They own the entries' names.
  std::vector<std::unique_ptr<mlir::Pass>> instances;
};

/// A project that calls `loopfuzz_add_fuzzer` defines this.
void setUpFuzzer(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CATALOG_FUZZER_H
