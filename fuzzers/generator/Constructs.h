// A statement is a few ops that can stand anywhere in a function, written by
// one small function. One that finds nothing to work with adds nothing. A
// construct is the statements of one feature.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_CONSTRUCTS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_CONSTRUCTS_H

#include "catalog/Feature.h"
#include "llvm/ADT/StringRef.h"

#include <deque>
#include <vector>

namespace loopfuzz {

class ProgramBuilder;

struct Statement {
  enum Place {
    Anywhere = 0,
    /// It repeats or nests code, so it needs some budget left.
    Nests = 1,
    /// It does not keep the iterations of a parallel loop apart.
    Serial = 2,
  };

  void (*emit)(ProgramBuilder &);
  unsigned weight;
  unsigned place = Anywhere;
};

/// A pass that needs one construct of a family is apt to meet the others.
namespace families {
inline constexpr llvm::StringLiteral affine = "affine", scf = "scf",
                                     memory = "memory";
} // namespace families

struct Construct {
  Feature feature;
  std::vector<Statement> statements;
  Construct &add(void (*emit)(ProgramBuilder &), unsigned weight,
                 unsigned place = Statement::Anywhere) {
    statements.push_back({emit, weight, place});
    return *this;
  }

  llvm::StringRef family;
  Construct &in(llvm::StringRef name) {
    family = name;
    return *this;
  }

  /// Its ops have many rewrites, so a pass that takes any IR gets more of them.
  bool isRichInFolders = false;
  Construct &richInFolders() {
    isRichInFolders = true;
    return *this;
  }

  /// In a case that has it, loops and accesses are mostly affine ones.
  bool suggestsAffine = false;
  Construct &affine() {
    suggestsAffine = true;
    return *this;
  }

  /// It reaches memory in a way that an analysis of affine accesses can miss.
  bool hidesAccesses = false;
  Construct &hidingAccesses() {
    hidesAccesses = true;
    return *this;
  }
};

/// Makes it on first use.
Construct &getConstruct(Feature feature);
const std::deque<Construct> &getConstructs();

/// Each case may have these, whatever its features.
std::vector<Statement> &getBasicStatements();

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_CONSTRUCTS_H
