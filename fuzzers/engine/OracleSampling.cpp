#include "fuzzers/engine/OracleSampling.h"

#include "llvm/Support/xxhash.h"

using namespace loopfuzz;

/// A new context costs as much as twenty executions.
static constexpr unsigned casesPerBareContext = 4;

Request loopfuzz::getScreeningRequest() {
  Request request = Request::quick();
  request.run.collectsCoverage = true;
  return request;
}

Request loopfuzz::getFuzzingRequest(const Case &subject) {
  Request request = getScreeningRequest();
  if (llvm::xxh3_64bits(subject.ir) % casesPerBareContext != 0)
    llvm::erase(request.oracles, &dialectOracle);
  return request;
}
