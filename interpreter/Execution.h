// One run of a function on one argument set, and what it leaves behind.

#ifndef LOOPFUZZ_INTERPRETER_EXECUTION_H
#define LOOPFUZZ_INTERPRETER_EXECUTION_H

#include "interpreter/Arguments.h"
#include "interpreter/Decoder.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace loopfuzz::interpreter {

/// Something that a caller can see after the call.
struct Observation {
  enum class Kind { Result, Argument, Global };
  Kind kind;
  /// Of the result or argument.
  unsigned position;
  /// The `memref.global`.
  mlir::Operation *global;
  mlir::Type type;
  /// Of a memref, an aggregate of its elements.
  Val value;
  /// The memref itself.
  const View *view = nullptr;

  /// As "result 0", "argument 1" or "global @g".
  std::string getName() const;
};

struct Difference {
  StringRef symptom;
  std::string detail;
};

/// How closely two executions must agree.
enum class Agreement {
  /// The second may be more defined than the first.
  Refinement,
  Identity
};

class Execution {
public:
  Execution(Program &program, mlir::FunctionOpInterface function);

  /// With `input`, this is a pass's output: it sees the input's memrefs through
  /// its own, normalised types.
  void run(const Arguments &arguments, const ArgumentSet &set,
           Settings settings, const Execution *input = nullptr);
  /// The first way in which `other` fails to agree with this, which is right.
  std::optional<Difference> findDifference(const Execution &other,
                                           Agreement agreement) const;
  /// False if a pass has split or retyped what the function prints.
  bool hasComparableCalls(const Execution &other) const;
  /// Whether the last run would end otherwise in another order of its parallel
  /// iterations.
  bool dependsOnOrder(const Arguments &arguments, const ArgumentSet &set) const;
  /// The memory behind a memref argument of the last run, or null.
  const Buffer *getArgumentBuffer(unsigned position) const;

  Program &program;
  mlir::FunctionOpInterface function;
  const Function &code;
  /// The public globals that can change.
  SmallVector<mlir::Operation *, 2> globals;
  Machine machine;
  int64_t fuelUsed = 0;
  SmallVector<Observation, 8> observations;

private:
  void observe(Observation observation, const View *inputView);

  /// The arguments of the last run, in the input's types.
  Vals made;
};

/// Whether `output` is `input` with its layout map made part of its shape.
bool isNormalisedForm(mlir::Type input, mlir::Type output);

/// Copies the elements of a memref, with no check and no effect.
const Aggregate *takeSnapshot(Machine &m, const View &view);

/// The arguments of a set, for people.
std::string printArguments(const Arguments &arguments, const ArgumentSet &set);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_EXECUTION_H
