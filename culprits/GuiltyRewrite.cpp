#include "culprits/GuiltyRewrite.h"

#include "triage/signatures/Probes.h"

using namespace mlir;
using namespace loopfuzz;

static bool isMiscompiled(Worker &worker, const Case &step,
                          const std::string &ir) {
  Module input = worker.parse(step.ir), output = worker.parse(ir);
  return output &&
         compareAgain(*input, step.pipeline.front(), *output,
                      Effort::Thorough) == Comparison::Result::Differs;
}

/// Nothing if the IR is not valid, or does not parse back in that syntax.
static std::optional<std::string> printCustom(Worker &worker,
                                              const std::string &ir) {
  Module module = worker.parse(ir);
  if (!module)
    return std::nullopt;
  std::string text = printModule(*module);
  if (llvm::errorToBool(parseExactly(text, worker.getContext()).takeError()))
    return std::nullopt;
  return text;
}

std::optional<GuiltyRewrite>
loopfuzz::findGuiltyRewrite(Checker &checker, const Outcome &failure) {
  Sandbox &sandbox = checker.getSandbox();
  std::vector<Rewrite> rewrites = sandbox.call(traceRewrites, failure.blamed)
                                      .value_or(std::vector<Rewrite>());
  auto asCustom = [&](const std::string &ir) {
    return sandbox.call(printCustom, ir).value_or(std::nullopt);
  };

  auto guilty = rewrites.end();
  if (failure.kind == Kind::Miscompile)
    guilty = llvm::find_if(rewrites, [&](const Rewrite &rewrite) {
      return sandbox.call(isMiscompiled, failure.blamed, rewrite.irAfter)
          .value_or(false);
    });
  else
    while (guilty != rewrites.begin() && !asCustom(guilty[-1].irAfter))
      --guilty;
  if (guilty == rewrites.end())
    return std::nullopt;

  // Both in one syntax, so that they differ only where the rewrite made them.
  std::optional<std::string> before = asCustom(guilty->irBefore),
                             after = asCustom(guilty->irAfter);
  if (before && after)
    return GuiltyRewrite{*guilty, *before, *after};
  // A rewrite that starts from invalid IR is only the end of a larger step.
  if (!before)
    guilty->maker = Rewrite::Maker::Other;
  return GuiltyRewrite{*guilty, guilty->irBefore, guilty->irAfter};
}
