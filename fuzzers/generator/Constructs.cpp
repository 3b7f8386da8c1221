#include "fuzzers/generator/Statements.h"

using namespace loopfuzz;

static std::deque<Construct> constructs;

Construct &loopfuzz::getConstruct(Feature feature) {
  for (Construct &construct : constructs)
    if (construct.feature == feature)
      return construct;
  return constructs.emplace_back(Construct{feature});
}

const std::deque<Construct> &loopfuzz::getConstructs() { return constructs; }

std::vector<Statement> &loopfuzz::getBasicStatements() {
  static std::vector<Statement> statements{{emitUpdate, 30}, {emitLoad, 6}};
  return statements;
}
