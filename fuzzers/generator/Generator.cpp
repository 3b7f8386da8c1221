#include "fuzzers/generator/Generator.h"

#include "fuzzers/generator/Statements.h"
#include "fuzzers/generator/Validity.h"
#include "harness/Context.h"

using namespace mlir;
using namespace loopfuzz;

static void fillModule(ModuleOp module, const Pipeline &pipeline,
                       Random &random) {
  ProgramBuilder b(module, Profile(pipeline, random), random);
  b.setInsertionPointToStart(module.getBody());
  auto function = func::FuncOp::create(b, "main", b.getFunctionType({}, {}));
  b.setInsertionPointToStart(function.addEntryBlock());
  b.setInsertionPoint(func::ReturnOp::create(b));

  // A statement that has begun is finished, so programs overshoot this.
  b.remainingOps = random.oneOf({6, 10, 14, 18, 22, 26, 32, 40, 55});
  if (!b.has(Feature::LeadingLoop) && random.percent(25))
    emitStatement(b);
  emitNeededStatement(b);
  while (b.remainingOps > 0)
    emitStatement(b);
  b.observeUnused();
  updateTransformScript(module, pipeline, random);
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
