// Cases, requests and outcomes in the messages between programs.

#ifndef LOOPFUZZ_HARNESS_CHECKER_JSON_H
#define LOOPFUZZ_HARNESS_CHECKER_JSON_H

#include "harness/checker/Request.h"
#include "support/Messages.h"

namespace loopfuzz {

llvm::json::Object toJSON(const Case &subject);
llvm::json::Object toJSON(const Request &request);
/// Coverage means nothing to another program, and is left out.
llvm::json::Object toJSON(const Outcome &outcome);

bool fromJSON(const llvm::json::Value &value, Case &subject,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, Request &request,
              llvm::json::Path path);
/// Reads the verdict, the blamed case and the output.
bool fromJSON(const llvm::json::Value &value, Outcome &outcome,
              llvm::json::Path path);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CHECKER_JSON_H
