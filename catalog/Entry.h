// All that loopfuzz knows of one pass. No other code goes by a pass's name.

#ifndef LOOPFUZZ_CATALOG_ENTRY_H
#define LOOPFUZZ_CATALOG_ENTRY_H

#include "catalog/Feature.h"
#include "interpreter/Assumptions.h"
#include "ir/Pipeline.h"

namespace loopfuzz {

struct OptionRange {
  llvm::StringRef key;
  /// The valid values, with `|` between them. After a space, a value may set
  /// another option that has to agree with it.
  llvm::StringRef values;
  /// How often the option is given at all.
  unsigned percent = 50;
};

/// Adds what MLIR lets `call` assume about `input`.
using Precondition = void (*)(mlir::ModuleOp input, const PassCall &call,
                              Assumptions &assumptions);

/// For a pass that looks at one function at a time, and never at its callers.
inline void keepsPrivateFunctions(mlir::ModuleOp, const PassCall &,
                                  Assumptions &assumptions) {
  assumptions.changesPrivateFunctions = false;
}

/// The size of the IR on which a pass's options make a difference.
struct WantedSize {
  /// Of perfectly nested loops; 0 for any.
  unsigned nestDepth = 0;
  /// Whether a nest has to outgrow a memory of one KiB.
  bool isLarge = false;
};

inline constexpr llvm::StringLiteral onModule = "", onFunction = "func.func";

/// It keeps the strings that it is given, and does not copy them.
struct PassEntry {
  /// As in a pipeline.
  llvm::StringRef name;
  /// The fuzz target that runs it.
  llvm::StringRef target;
  /// The IR that makes it act. Each case has one of these constructs at least,
  /// and most cases have the traits. Naming a construct twice doubles its
  /// share.
  std::vector<Feature> needs;

  /// The op that it is nested in; empty for a pass on the module.
  llvm::StringRef anchor;
  PassEntry &on(llvm::StringRef anchorOp) {
    anchor = anchorOp;
    return assume(anchor.empty() ? nullptr : keepsPrivateFunctions);
  }

  std::vector<OptionRange> options;
  PassEntry &option(llvm::StringRef key, llvm::StringRef values,
                    unsigned percent = 50) {
    options.push_back({key, values, percent});
    return *this;
  }
  PassEntry &flag(llvm::StringRef key, unsigned percent = 50) {
    return option(key, "true", percent);
  }

  /// Passes whose output is IR that it needs.
  std::vector<llvm::StringRef> preparedBy;
  PassEntry &after(std::initializer_list<llvm::StringRef> passes) {
    return set(preparedBy, passes);
  }

  /// IR on which it mostly declines or stops early; few cases have it.
  std::vector<Feature> avoids;
  PassEntry &avoid(std::initializer_list<Feature> features) {
    return set(avoids, features);
  }

  WantedSize (*getWantedSize)(const PassCall &) = nullptr;
  PassEntry &sizedBy(WantedSize (*get)(const PassCall &)) {
    return set(getWantedSize, get);
  }

  /// Whether it may be picked at random to run before another pass.
  bool mayRunFirst = true;
  PassEntry &last() { return set(mayRunFirst, false); }

  Precondition precondition = nullptr;
  PassEntry &assume(Precondition stated) { return set(precondition, stated); }

  /// How many copies of an op it may write, which is time that is no hang.
  double (*countCopies)(mlir::Operation *, const PassCall &) = nullptr;
  PassEntry &copying(double (*count)(mlir::Operation *, const PassCall &)) {
    return set(countCopies, count);
  }

  /// An option that puts new buffers in a memory space, which a program for the
  /// CPU has to set to 0.
  llvm::StringRef memorySpaceOption;
  PassEntry &allocatingIn(llvm::StringRef key) {
    return set(memorySpaceOption, key);
  }

  /// One of the project's own passes, which stock mlir-opt does not have.
  bool ours = false;
  PassEntry &own() { return set(ours, true).last(); }

  /// An access that is affine in disguise must come out as an affine op.
  bool promisesRaising = false;
  PassEntry &raising() { return set(promisesRaising, true); }

  /// It works on affine loads and stores, so any other access is special to it.
  bool isOnAffineAccesses = false;
  PassEntry &onAffineAccesses() { return set(isOnAffineAccesses, true); }

  /// It runs the folders of every op, so a fault in them shows here too.
  bool foldsAll = false;
  PassEntry &foldingAll() { return set(foldsAll, true); }

private:
  template <typename Field, typename Value>
  PassEntry &set(Field &field, const Value &value) {
    field = value;
    return *this;
  }
};

} // namespace loopfuzz

#endif // LOOPFUZZ_CATALOG_ENTRY_H
