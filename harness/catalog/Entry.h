#ifndef LOOPFUZZ_HARNESS_CATALOG_ENTRY_H
#define LOOPFUZZ_HARNESS_CATALOG_ENTRY_H

#include "harness/catalog/Catalog.h"
#include "harness/interpreter/Preconditions.h"

namespace loopfuzz {

/// Fills in an entry by the names of its parts.
struct Entry : PassEntry {
  Entry(llvm::StringRef passName, llvm::StringRef anchorOp,
        std::initializer_list<Feature> features) {
    name = passName;
    needs = features;
    on(anchorOp);
  }
  Entry &on(llvm::StringRef anchorOp) {
    anchor = anchorOp;
    return assume(anchor.empty() ? nullptr
                                 : preconditions::keepsPrivateFunctions);
  }
  Entry &option(llvm::StringRef key, llvm::StringRef values,
                unsigned percent = 50) {
    options.push_back({key, values, percent});
    return *this;
  }
  Entry &flag(llvm::StringRef key, unsigned percent = 50) {
    return option(key, "true", percent);
  }
  Entry &after(std::initializer_list<llvm::StringRef> passes) {
    preparedBy = passes;
    return *this;
  }
  Entry &avoid(std::initializer_list<Feature> features) {
    avoids = features;
    return *this;
  }
  Entry &assume(Precondition stated) {
    precondition = stated;
    return *this;
  }
  Entry &own() {
    ours = true;
    return *this;
  }
  Entry &raising() {
    promisesRaising = true;
    return *this;
  }
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CATALOG_ENTRY_H
