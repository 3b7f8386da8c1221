#include "harness/signatures/Effect.h"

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

static StringRef getLabel(Operation *op) {
  Role role = getRole(op);
  return role == Role::Loop     ? "loops"
         : role == Role::Access ? "accesses"
                                : op->getName().getStringRef();
}

static bool touchesMemory(Operation *op) {
  return op->getNumRegions() == 0 && !isMemoryEffectFree(op) &&
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
}

/// The family of an op that the pass left alone: any other of the family would
/// probably do as well.
static StringRef getFamily(Operation *op) {
  if (isa<affine::AffineIfOp, scf::IfOp, scf::IndexSwitchOp>(op))
    return "conditionals";
  if (isa<affine::AffineParallelOp, scf::ParallelOp, scf::ForallOp>(op))
    return "parallel loops";
  if (op->getNumSuccessors() > 0)
    return "branches";
  if (isa<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(op))
    return "vector accesses";
  if (op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>))
    return "aliases";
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
  if (loop.getStepAsInt() != 1)
    traits.insert("steps");
  if (loop.getLowerBoundMap().getNumResults() > 1 ||
      loop.getUpperBoundMap().getNumResults() > 1)
    traits.insert("min or max bounds");
  else if (!loop.hasConstantBounds() ||
           loop.getConstantLowerBound() >= loop.getConstantUpperBound())
    traits.insert("dynamic or empty ranges");
}

static Words findTraits(ModuleOp input, const PassCall &call,
                        Operation *named) {
  Words traits;
  input.getBody()->walk([&](Operation *op) {
    if (!named || op->getName() != named->getName())
      traits.insert(getFamily(op).str());
    // Only to a pass on affine ops is a plain access anything special.
    if (isa<memref::LoadOp, memref::StoreOp>(op) &&
        StringRef(call.name).starts_with("affine"))
      traits.insert("non-affine accesses");
    if (isa<LoopLikeOpInterface>(op) && op->getNumResults() > 0 &&
        !isa<scf::WhileOp>(op))
      traits.insert("carried values");
    if (auto loop = dyn_cast<affine::AffineForOp>(op))
      addTraitsOfLoop(loop, traits);
    if (auto map = op->getAttrOfType<AffineMapAttr>("map"))
      addTraitsOfMap(map.getValue(), traits);
    for (Type type : op->getOperandTypes())
      if (auto memref = dyn_cast<MemRefType>(type);
          memref && !memref.getLayout().isIdentity())
        traits.insert("layouts");
  });
  // A view has a layout as a matter of course.
  if (named && getFamily(named) == "aliases")
    traits.erase("layouts");
  return traits;
}

std::string loopfuzz::describeEffect(ModuleOp input, const PassCall &call,
                                     ModuleOp output) {
  Operation *named = nullptr;
  std::string effect = "leaves no output";
  if (output) {
    SmallVector<Operation *> rewritten = findWithoutTwin(input, output);
    named = rewritten.empty() ? nullptr : findForemost(rewritten);
    // What a pass adds depends on every detail of the case, so it is not named.
    effect = named ? "rewrites " + getLabel(named).str()
             : findWithoutTwin(output, input).empty() ? "moves or rewires ops"
                                                      : "adds ops";
  }

  // Reduction stops at local minima, which have traits to spare. Only the first
  // of these counts: each is likelier than the next to be there for a reason.
  Words traits = findTraits(input, call, named);
  for (const char *trait :
       {"aliases", "semi-affine maps", "min or max bounds",
        "dynamic or empty ranges", "vector accesses", "non-affine accesses",
        "carried values", "layouts", "steps", "mod or division",
        "parallel loops", "conditionals", "branches"})
    if (traits.count(trait)) {
      effect.append("; with ").append(trait);
      break;
    }
  for (StringRef option : call.options)
    if (option.consume_back("=true") || !option.contains('='))
      effect += "; under " + option.str();
  return effect;
}
