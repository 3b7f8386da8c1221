// What a program must not do, though the interpreter could go on. An input that
// breaks a rule proves nothing on that argument set. Nothing else excuses a
// difference.

#ifndef LOOPFUZZ_INTERPRETER_RULES_H
#define LOOPFUZZ_INTERPRETER_RULES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace loopfuzz {

/// In the order of the table in Rules.cpp.
enum class Rule : uint8_t {
  Overflow,
  LargeIndex,
  NegativeDivisor,
  FalseBound,
  InvalidView,
  InvalidTensorOp,
  OverlappingView,
  OpenStride,
  NegativeStride,
  BadLayout,
  NotDistinct,
  FalseInBounds,
  NegativeStart,
  OutsideRow,
  UnawaitedDma,
  UnsignedStep,
  Asynchronous,
  UnspecifiedUse,
  NoStatedMeaning,
  ParallelOrder,
  FloatRange,
  Precondition
};

/// What follows if a pass's output breaks a rule that its input kept.
enum class Breach : uint8_t {
  WrongCode,
  /// The run goes on, mostly with poison, and is judged by its results.
  ResultsDecide,
  /// Nothing shows that the output is right.
  Unchecked
};

struct RuleEntry {
  llvm::StringLiteral name;
  Breach inOutput;
  /// What the guilty op does.
  llvm::StringLiteral deed;
  /// Where MLIR states the rule, relative to its `include/mlir`.
  llvm::StringLiteral source;
};

const RuleEntry &getEntry(Rule rule);

class RuleSet {
public:
  RuleSet() = default;
  RuleSet(Rule rule) : bits(1U << unsigned(rule)) {}
  static RuleSet all();

  explicit operator bool() const { return bits; }
  bool has(Rule rule) const { return bits & RuleSet(rule).bits; }
  void add(RuleSet more) { bits |= more.bits; }
  llvm::SmallVector<Rule, 2> list() const;

private:
  uint32_t bits = 0;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_INTERPRETER_RULES_H
