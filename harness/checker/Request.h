// How a case is to be checked.

#ifndef LOOPFUZZ_HARNESS_CHECKER_REQUEST_H
#define LOOPFUZZ_HARNESS_CHECKER_REQUEST_H

#include "harness/oracles/Oracle.h"
#include "harness/runner/PassRunner.h"

namespace loopfuzz {

/// The default is a thorough check by every oracle.
struct Request {
  /// Asked in this order. Crashes, hangs and invalid IR show without any.
  std::vector<const Oracle *> oracles{std::begin(allOracles),
                                      std::end(allOracles)};
  Effort effort = Effort::Thorough;
  RunOptions run;

  /// Every oracle, as cheaply as each can be asked.
  static Request quick() {
    Request request;
    request.effort = Effort::Quick;
    request.run = {/*baseTimeLimit=*/0.25, Setup::Reused};
    return request;
  }

  /// The same, with only the oracles that report `kind`.
  Request lookingFor(Kind kind) const {
    Request narrower = withoutOracles();
    for (const Oracle *oracle : allOracles)
      if (oracle->kind == kind)
        narrower.oracles.push_back(oracle);
    return narrower;
  }
  Request withoutOracles() const { return {{}, effort, run}; }
  Request withAllOracles() const { return {Request().oracles, effort, run}; }
  Request with(Effort other) const { return {oracles, other, run}; }

  template <typename Self>
  static auto getFields(Self &self) {
    return std::tie(self.oracles, self.effort, self.run);
  }
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CHECKER_REQUEST_H
