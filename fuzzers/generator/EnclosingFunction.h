// Gives the function around the insertion point more arguments and results.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_ENCLOSINGFUNCTION_H
#define LOOPFUZZ_FUZZERS_GENERATOR_ENCLOSINGFUNCTION_H

#include "fuzzers/generator/BuilderPart.h"

namespace loopfuzz {

class EnclosingFunction : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  /// Null if the function has callers, or many arguments already.
  mlir::Value addArgument(mlir::Type type);
  /// False if the function cannot return `value`.
  bool addResult(mlir::Value value);

private:
  bool canChangeSignature();
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_ENCLOSINGFUNCTION_H
