// A pass must give one input the same output every time.

#include "harness/oracles/Oracle.h"

#include "ir/Context.h"

using namespace mlir;
using namespace loopfuzz;

/// Thorough checks repeat a small case often, and a large one at least twice.
static constexpr unsigned maxRepeats = 24, opsToRepeat = 600;

static std::string describeDifference(StringRef first, StringRef second) {
  unsigned line = 1;
  while (!first.empty() &&
         first.split('\n').first == second.split('\n').first) {
    first = first.split('\n').second;
    second = second.split('\n').second;
    ++line;
  }
  return ("Two runs differ at line " + Twine(line) + " of the output:\n" +
          first.split('\n').first + "\n" + second.split('\n').first)
      .str();
}

static std::optional<Verdict>
checkDeterminism(const Transformation &transformation) {
  unsigned repeats =
      transformation.effort == Effort::Quick
          ? 1
          : std::clamp(opsToRepeat / (countOps(transformation.input) + 1), 2U,
                       maxRepeats);
  for (unsigned i = 0; i < repeats; ++i) {
    std::string again = transformation.runPassOn(transformation.inputText)
                            .value_or("(the pass failed)");
    if (again != transformation.outputText)
      return Verdict{Kind::Nondeterministic, "output varies",
                     describeDifference(transformation.outputText, again)};
  }
  return std::nullopt;
}

const Oracle loopfuzz::determinismOracle{"determinism",
                                         Kind::Nondeterministic,
                                         checkDeterminism,
                                         {.text = true, .change = true}};
