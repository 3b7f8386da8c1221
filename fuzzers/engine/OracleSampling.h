// What fuzzing asks of the checker. Not every execution can afford every
// oracle.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_ORACLESAMPLING_H
#define LOOPFUZZ_FUZZERS_ENGINE_ORACLESAMPLING_H

#include "harness/checker/Request.h"

namespace loopfuzz {

/// For a case that is screened. Of its oracles, only those that need no text
/// are asked.
Request getScreeningRequest();

/// For a case that is written down. One case always gets the same request.
Request getFuzzingRequest(const Case &subject);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_ORACLESAMPLING_H
