#include "triage/signatures/Effect.h"

#include "catalog/Catalog.h"
#include "triage/signatures/Probes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <set>

using namespace mlir;
using namespace loopfuzz;

namespace {
/// How much it says about a fault that the pass rewrote an op.
enum class Role { Scaffolding, Cast, Access, Loop, Arithmetic, Subject };

enum class Effect { EmptyLoop, Subject, Symptom, WrongStores, WrongValues };

using Words = std::set<std::string>;
} // namespace

static Role getRole(Operation *op) {
  if (isa<affine::AffineForOp, scf::ForOp>(op))
    return Role::Loop;
  if (isa<affine::AffineLoadOp, affine::AffineStoreOp, memref::LoadOp,
          memref::StoreOp>(op))
    return Role::Access;
  if (op->hasTrait<OpTrait::ConstantLike>() ||
      (op->hasTrait<OpTrait::IsTerminator>() && op->getNumSuccessors() < 2) ||
      isa<func::FuncOp, ModuleOp, memref::AllocOp, memref::AllocaOp>(op))
    return Role::Scaffolding;
  if (isa_and_present<arith::ArithDialect>(op->getDialect()))
    return isa<CastOpInterface>(op) ? Role::Cast : Role::Arithmetic;
  return isa<affine::AffineApplyOp>(op) ? Role::Arithmetic : Role::Subject;
}

/// The ops of `module` that have no twin in `other`.
static SmallVector<Operation *> findWithoutTwin(ModuleOp module,
                                                ModuleOp other) {
  auto identify = [](Operation *op) {
    return llvm::hash_combine(op->getName(), op->getAttrDictionary(),
                              op->getNumOperands(),
                              TypeRange(op->getResults()));
  };
  std::map<size_t, unsigned> twins;
  SmallVector<Operation *> alone;
  other.walk([&](Operation *op) { ++twins[identify(op)]; });
  module.walk([&](Operation *op) {
    if (unsigned &left = twins[identify(op)]; left > 0)
      --left;
    else if (getRole(op) != Role::Scaffolding)
      alone.push_back(op);
  });
  return alone;
}

/// The op that says the most. One with regions is often rewritten only because
/// of what it holds; among equals the name decides, as their order is chance.
static Operation *findForemost(ArrayRef<Operation *> ops) {
  auto rank = [](Operation *op) {
    return std::tuple(-static_cast<int>(getRole(op)), op->getNumRegions() > 0,
                      op->getName().getStringRef());
  };
  return *llvm::min_element(
      ops, [&](Operation *a, Operation *b) { return rank(a) < rank(b); });
}

static bool touchesMemory(Operation *op) {
  return op->getNumRegions() == 0 && !isMemoryEffectFree(op) &&
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
}

static bool isBuffer(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

/// Whether an unusual op computes a value that the case needs. Control flow and
/// calls only pass values on.
static bool isSource(Operation *op) {
  bool computes =
      op->getNumRegions() == 0
          ? isMemoryEffectFree(op)
          : isa<affine::AffineParallelOp, scf::ParallelOp, scf::ForallOp>(op);
  return getRole(op) == Role::Subject && computes && !op->use_empty() &&
         llvm::none_of(op->getUses(),
                       [](OpOperand &use) { return isBuffer(use.get()); });
}

/// The op that the fault is about, unless that is a plain loop or access.
static Operation *findSubject(ModuleOp input, ModuleOp output) {
  // Unusual ops that come after the first are there to show its value.
  Operation *source = nullptr;
  input.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!source && isSource(op))
      source = op;
  });
  if (source)
    return source;
  SmallVector<Operation *> rewritten = findWithoutTwin(input, output);
  Operation *foremost = rewritten.empty() ? nullptr : findForemost(rewritten);
  return foremost && getRole(foremost) != Role::Loop &&
                 getRole(foremost) != Role::Access
             ? foremost
             : nullptr;
}

/// The family of an op that the pass left alone: any other of the family would
/// probably do as well.
static StringRef getFamily(Operation *op) {
  // A loop, a conditional or a call can give a buffer a second name too.
  if (llvm::any_of(op->getResults(), isBuffer) &&
      !isa<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp>(op))
    return "aliases";
  if (isa<affine::AffineIfOp, scf::IfOp, scf::IndexSwitchOp>(op))
    return "conditionals";
  if (isa<affine::AffineParallelOp, scf::ParallelOp, scf::ForallOp>(op))
    return "parallel loops";
  if (op->getNumSuccessors() > 0)
    return "branches";
  if (isa<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(op))
    return "vector accesses";
  if (touchesMemory(op) &&
      !isa<affine::AffineReadOpInterface, affine::AffineWriteOpInterface>(op))
    return getRole(op) == Role::Access ? "" : "non-affine accesses";
  return "";
}

static void addTraitsOfMap(AffineMap map, Words &traits) {
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr part) {
      if (!part.isPureAffine())
        traits.insert("semi-affine maps");
      else if (isa<AffineBinaryOpExpr>(part) &&
               part.getKind() > AffineExprKind::Mul)
        traits.insert("mod or division");
    });
}

static void addTraitsOfLoop(affine::AffineForOp loop, Words &traits) {
  for (auto [carried, next] :
       llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues()))
    if (llvm::is_contained(carried.getUsers(), next.getDefiningOp()))
      traits.insert("reductions");
  if (loop.getStepAsInt() != 1)
    traits.insert("steps");
  if (loop.getLowerBoundMap().getNumResults() > 1 ||
      loop.getUpperBoundMap().getNumResults() > 1)
    traits.insert("min or max bounds");
  addTraitsOfMap(loop.getLowerBoundMap(), traits);
  addTraitsOfMap(loop.getUpperBoundMap(), traits);
}

/// With a subject, only its own traits count: the rest of the case shows what
/// became of it.
static Words findTraits(ModuleOp input, const PassCall &call,
                        Operation *subject) {
  Words traits;
  bool hasPlainLoop = false;
  input.getBody()->walk([&](Operation *op) {
    if (subject && op->getName() != subject->getName())
      return;
    if (isa<LoopLikeOpInterface>(op) && op->getNumResults() > 0 &&
        !isa<scf::WhileOp>(op))
      traits.insert("carried values");
    if (auto map = op->getAttrOfType<AffineMapAttr>("map"))
      addTraitsOfMap(map.getValue(), traits);
    if (subject)
      return;
    traits.insert(getFamily(op).str());
    hasPlainLoop |= getRole(op) == Role::Loop;
    // Only to a pass on affine ops is a plain access anything special.
    if (isa<memref::LoadOp, memref::StoreOp>(op) &&
        describePass(call.name).isOnAffineAccesses)
      traits.insert("non-affine accesses");
    if (auto loop = dyn_cast<affine::AffineForOp>(op))
      addTraitsOfLoop(loop, traits);
    for (Type type : op->getOperandTypes())
      if (auto memref = dyn_cast<MemRefType>(type);
          memref && !memref.getLayout().isIdentity())
        traits.insert("layouts");
  });
  // On their own, they are simply the loops that this pass works on.
  if (!hasPlainLoop)
    traits.erase("parallel loops");
  return traits;
}

/// Reduction stops at local minima, which have traits to spare. So one trait
/// counts, of those that can bring the effect about, and each here is likelier
/// than the next to be there for a reason.
static SmallVector<StringRef> getTellingTraits(Effect effect) {
  if (effect == Effect::EmptyLoop)
    return {"min or max bounds"};
  // Accesses that an analysis overlooks.
  SmallVector<StringRef> traits{"aliases", "vector accesses",
                                "non-affine accesses"};
  if (effect == Effect::Symptom)
    return traits;
  // What an analysis gives up on, or gets wrong.
  traits.append({"semi-affine maps", "reductions", "carried values", "layouts",
                 "conditionals", "branches", "parallel loops"});
  // These shape a dependence as well as anything else does, so they say nothing
  // if only the order changed.
  if (effect != Effect::WrongValues)
    traits.append({"min or max bounds", "steps", "mod or division"});
  return traits;
}

static std::string describeDetail(const Words &traits, const PassCall &call,
                                  Effect effect) {
  for (StringRef trait : getTellingTraits(effect))
    if (traits.count(trait.str()))
      return "; with " + trait.str();
  if (effect == Effect::Symptom)
    return "";
  std::string options;
  for (StringRef option : call.options)
    if (option.consume_back("=true") || !option.contains('='))
      options += "; under " + option.str();
  return options;
}

bool loopfuzz::pointsToItsCause(StringRef symptom) {
  return llvm::is_contained({"race", "dma-race", "divergent-barrier",
                             "empty-launch", "non-positive-step",
                             "invalid-free", "lost-function", "unawaited-dma"},
                            symptom);
}

std::string loopfuzz::describeMiscompile(ModuleOp input, const PassCall &call,
                                         ModuleOp output, StringRef symptom) {
  auto describe = [&](const Twine &words, Effect effect,
                      Operation *subject = nullptr) {
    return words.str() +
           describeDetail(findTraits(input, call, subject), call, effect);
  };
  if (StringRef op = findSpeculatedOp(input, call, output); !op.empty())
    return (effects::speculated + op).str();
  Operation *subject = findSubject(input, output);
  // Like a wrong order, a race needs only a dependence.
  if (pointsToItsCause(symptom))
    return describe(symptom, Effect::WrongValues, subject);
  if (!subject && symptom.starts_with("uninitialised"))
    return describe(effects::uninitialised, Effect::Symptom);
  if (StringRef loop =
          findLoopThatMustBeEmpty(input, call, output, Effort::Thorough);
      !loop.empty())
    return describe(effects::emptyLoop + loop, Effect::EmptyLoop);
  if (subject)
    return describe(effects::subject + subject->getName().getStringRef(),
                    Effect::Subject, subject);
  if (symptom != plainestSymptom && symptom != "poison-value")
    return describe(symptom, Effect::Symptom);
  return runsOtherStores(input, call, output)
             ? describe(effects::wrongStores, Effect::WrongStores)
             : describe(effects::wrongValues, Effect::WrongValues);
}

std::string loopfuzz::describeHangingCase(ModuleOp input,
                                          const PassCall &call) {
  return "leaves no output" + describeDetail(findTraits(input, call, nullptr),
                                             call, Effect::WrongStores);
}
