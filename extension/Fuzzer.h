// All that loopfuzz knows of a dialect or a pass comes in through here, from
// the modules in dialects/ and from a user's fuzzer alike. See
// docs/extending.md.

#ifndef LOOPFUZZ_EXTENSION_FUZZER_H
#define LOOPFUZZ_EXTENSION_FUZZER_H

#include "catalog/Catalog.h"
#include "fuzzers/generator/Constructs.h"
#include "fuzzers/generator/Generator.h"
#include "fuzzers/generator/Validity.h"
#include "interpreter/OpTable.h"
#include "minimizer/reductions/Reduction.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/Pass.h"

namespace loopfuzz {

class Fuzzer {
public:
  // Passes.

  using Create = std::unique_ptr<mlir::Pass>();

  /// Registers a pass and puts it under test, in the target `custom`. Its name
  /// and anchor are the pass's own; one that can run on any op runs on
  /// functions. Without `needs` it gets IR of every kind.
  PassEntry &addPass(Create *create, std::initializer_list<Feature> needs = {});
  template <typename PassT>
  PassEntry &addPass(std::initializer_list<Feature> needs = {}) {
    return addPass(
        []() -> std::unique_ptr<mlir::Pass> {
          return std::make_unique<PassT>();
        },
        needs);
  }
  /// Puts a pass under test that is registered already.
  PassEntry &addPass(llvm::StringRef target, llvm::StringRef name,
                     llvm::StringRef anchor,
                     std::initializer_list<Feature> needs);
  /// For a pass that is not fuzzed, but that a user's case may name.
  PassEntry &describePass(llvm::StringRef name) { return addEntry({name}); }

  // Dialects.

  /// Dialects and extensions beyond those of stock mlir-opt.
  mlir::DialectRegistry &dialects = getRegistry();
  /// For a dialect whose ops the generator writes.
  void preloadDialect(llvm::StringRef name) { addCommonDialect(name); }

  // The interpreter.

  interpreter::OpTable &ops = interpreter::OpTable::get();

  // The generator.

  /// The statements of a feature, to be added to.
  Construct &construct(Feature feature) { return getConstruct(feature); }
  /// Each case may have it, whatever its features.
  void addBasicStatement(Statement statement) {
    getBasicStatements().push_back(statement);
  }
  void addFinisher(Finisher finisher) { loopfuzz::addFinisher(finisher); }
  void avoid(AvoidedFault fault) { addAvoidedFault(fault); }

  // The minimizer.

  void addReduction(Stage stage) { addStage(stage); }

  /// Ends the program if the passes that were added contradict each other.
  void checkPasses() const;

private:
  std::vector<const PassEntry *> passes;
  /// They own the entries' names.
  std::vector<std::unique_ptr<mlir::Pass>> instances;
};

/// A project that calls `loopfuzz_add_fuzzer` defines this.
void setUpFuzzer(Fuzzer &fuzzer);

} // namespace loopfuzz

#endif // LOOPFUZZ_EXTENSION_FUZZER_H
