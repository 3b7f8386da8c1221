#include "culprits/Trace.h"

#include "culprits/AffineIdentity.h"
#include "culprits/Hooks.h"
#include "harness/runner/PassRunner.h"
#include "mlir/IR/Action.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

#include <execinfo.h>

using namespace mlir;
using namespace loopfuzz;

/// Past these, the rest of the run is one rewrite, and its edits are left out.
static constexpr size_t maxRewrites = 500, maxEdits = 500;

namespace {
class Tracer : Observer {
public:
  explicit Tracer(ModuleOp module) : module(module), lastIR(print()) {}

  void runAction(function_ref<void()> run, const tracing::Action &action);
  std::vector<Rewrite> rewrites;

private:
  void onEdit() override;
  LogicalResult onFold(Operation *op,
                       function_ref<LogicalResult()> fold) override;
  void onAffineOp(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs,
                  AffineExpr result) override;
  void onAffineSimplification(AffineExpr before, AffineExpr after) override;

  bool maySplit() const { return !isInStep && rewrites.size() < maxRewrites; }
  void endRewrite();
  std::string print();

  ModuleOp module;
  std::string lastIR;
  Rewrite current;
  /// In a pattern, a folder or a conversion, whose parts are not told apart.
  bool isInStep = false;
};
} // namespace

static Addresses getStack() {
  std::array<void *, 48> frames;
  Addresses addresses;
  for (void *frame :
       ArrayRef(frames.data(), backtrace(frames.data(), frames.size())))
    addresses.push_back(reinterpret_cast<uintptr_t>(frame) - 1);
  return addresses;
}

std::string Tracer::print() {
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, OpPrintingFlags().printGenericOpForm().useLocalScope());
  return text;
}

void Tracer::endRewrite() {
  if (current.maker != Rewrite::Maker::Folder)
    current.coverage = collectCounters();
  current.irAfter = print();
  Rewrite ended = std::exchange(current, {});
  if (ended.irAfter != lastIR) {
    ended.irBefore = std::exchange(lastIR, ended.irAfter);
    rewrites.push_back(std::move(ended));
  } else if (ended.maker == Rewrite::Maker::Other) {
    // A pass may work out an expression long before it uses it.
    current.wrongAffine = ended.wrongAffine;
    current.affineSimplifier = ended.affineSimplifier;
  }
  clearCounters();
}

void Tracer::runAction(function_ref<void()> run,
                       const tracing::Action &action) {
  if (isa<PassExecutionAction>(action)) {
    llvm::SaveAndRestore<Observer *> observing(observer, this);
    run();
    if (!isInStep)
      endRewrite();
    return;
  }
  bool isPattern = isa<ApplyPatternAction>(action);
  if (!maySplit() || (!isPattern && action.getTag() != "apply-conversion"))
    return run();
  endRewrite();
  if (isPattern) {
    current.maker = Rewrite::Maker::Pattern;
    // The action tells its pattern's name only in print.
    std::string text;
    llvm::raw_string_ostream os(text);
    action.print(os);
    StringRef name = StringRef(text).split("pattern: ").second;
    name.consume_front("(anonymous namespace)::");
    current.name = name;
  }
  {
    llvm::SaveAndRestore step(isInStep, true);
    run();
  }
  endRewrite();
}

void Tracer::onEdit() {
  if (current.edits.size() < maxEdits)
    current.edits.push_back(getStack());
}

LogicalResult Tracer::onFold(Operation *op,
                             function_ref<LogicalResult()> fold) {
  if (!maySplit())
    return fold();
  endRewrite();
  llvm::SaveAndRestore step(isInStep, true);
  if (failed(fold()))
    return failure();
  // The rewrite goes on, since it is the caller that replaces the op.
  current.maker = Rewrite::Maker::Folder;
  current.name = op->getName().getStringRef();
  current.coverage = collectCounters();
  current.caller = getStack();
  return success();
}

void Tracer::onAffineOp(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs,
                        AffineExpr result) {
  if (!current.wrongAffine.empty() || !differs(kind, lhs, rhs, result))
    return;
  // In the order of the kinds.
  static constexpr std::pair<StringLiteral, StringLiteral> names[] = {
      {"+", "simplifyAdd"},
      {"*", "simplifyMul"},
      {"mod", "simplifyMod"},
      {"floordiv", "simplifyFloorDiv"},
      {"ceildiv", "simplifyCeilDiv"}};
  auto [sign, simplifier] = names[static_cast<int>(kind)];
  current.wrongAffine =
      llvm::formatv("({0}) {1} ({2}) to {3}", lhs, sign, rhs, result);
  current.affineSimplifier = simplifier;
}

void Tracer::onAffineSimplification(AffineExpr before, AffineExpr after) {
  if (!current.wrongAffine.empty() || !differs(before, after))
    return;
  current.wrongAffine = llvm::formatv("{0} to {1}", before, after);
  current.affineSimplifier = "simplifyAffineExpr";
}

std::vector<Rewrite> loopfuzz::traceRewrites(Worker &worker, const Case &step) {
  Module module = worker.parse(step.ir);
  if (!module)
    return {};
  Tracer tracer(*module);
  MLIRContext &context = worker.getContext();
  context.registerActionHandler(
      [&](function_ref<void()> run, const tracing::Action &action) {
        tracer.runAction(run, action);
      });
  clearCounters();
  makeBuiltinRunner(worker, {})
      ->run({std::move(module)}, step.pipeline.front());
  context.registerActionHandler(nullptr);
  return std::move(tracer.rewrites);
}
