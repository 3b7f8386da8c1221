#include "fuzzers/generator/Generator.h"

#include "fuzzers/generator/Statements.h"
#include "fuzzers/generator/Validity.h"
#include "ir/Context.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

static std::vector<Finisher> finishers;

void loopfuzz::addFinisher(Finisher finisher) { finishers.push_back(finisher); }

void loopfuzz::finishModule(ModuleOp module, const Pipeline &pipeline,
                            Random &random) {
  for (Finisher finisher : finishers)
    finisher(module, pipeline, random);
}

/// Statements outside any function. Nothing runs them, but a pass on the module
/// meets them.
static void addTopLevelOps(ProgramBuilder &b) {
  b.setInsertionPointToEnd(b.module.getBody());
  auto function = func::FuncOp::create(b, "top", b.getFunctionType({}, {}));
  function.setPrivate();
  Block *body = function.addEntryBlock();
  b.setInsertionPointToStart(body);
  auto exit = func::ReturnOp::create(b);
  b.setInsertionPoint(exit);
  auto staysInBlock = b.scope.keepBlockWhole();
  b.remainingOps = 8;
  emitNeededStatement(b);
  if (b.percent(50))
    emitMain<Feature::Calls>(b);
  // A module has no stack.
  if (!body->walk([](memref::AllocaOp) { return WalkResult::interrupt(); })
           .wasInterrupted())
    b.module.getBody()->getOperations().splice(
        function->getIterator(), body->getOperations(), body->begin(),
        exit->getIterator());
  function.erase();
}

static void fillModule(ModuleOp module, const Pipeline &pipeline,
                       Random &random) {
  ProgramBuilder b(module, Profile(pipeline, random), random);
  b.setInsertionPointToStart(module.getBody());
  auto function = func::FuncOp::create(b, "main", b.getFunctionType({}, {}));
  b.setInsertionPointToStart(function.addEntryBlock());
  b.setInsertionPoint(func::ReturnOp::create(b));

  // A statement that has begun is finished, so programs overshoot this.
  b.remainingOps = random.oneOf({6, 10, 14, 18, 22, 26, 32, 40, 55});
  // A large program meets more pairs of features.
  if (random.percent(4))
    b.remainingOps = 100;
  if (!b.has(Feature::LeadingLoop) && random.percent(25))
    emitStatement(b);
  emitNeededStatement(b);
  while (b.remainingOps > 0)
    emitStatement(b);
  b.flow.observeUnused();
  if (pipeline.back().nesting.empty() && !b.has(Feature::Scripted) &&
      random.percent(3))
    addTopLevelOps(b);
  finishModule(module, pipeline, random);
}

Draft loopfuzz::generateDraft(MLIRContext &context, const PassEntry &pass,
                              uint64_t seed) {
  Random random(seed);
  Pipeline pipeline = makePipeline(pass, random);
  // A few valid programs cannot be written down; those are drawn again.
  while (true) {
    Module module = ModuleOp::create(UnknownLoc::get(&context));
    fillModule(*module, pipeline, random);
    if (isValidAndPrintable(*module))
      return {std::move(module), pipeline};
  }
}
