// The checker's jobs, which run in the worker. Each `tool` is the path of a
// program that runs the passes in place of the built-in ones, or is empty.

#ifndef LOOPFUZZ_HARNESS_CHECKER_PASSCHECK_H
#define LOOPFUZZ_HARNESS_CHECKER_PASSCHECK_H

#include "harness/checker/Request.h"
#include "ir/Draft.h"

namespace loopfuzz {

/// Runs one pass and asks the oracles. The outcome blames no IR.
Outcome checkText(Worker &worker, const std::string &ir, const PassCall &call,
                  const std::string &tool, const Request &request);

/// The same for each built-in pass of a case that is never printed.
Outcome checkDraft(Worker &worker, Draft draft, const Request &request);

struct Resolution {
  /// With the nesting of each pass.
  Pipeline pipeline;
  std::optional<Refusal> refusal;

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.pipeline, self.refusal);
  }
};

Resolution resolvePipeline(Worker &worker, const Pipeline &pipeline,
                           const std::string &tool);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CHECKER_PASSCHECK_H
