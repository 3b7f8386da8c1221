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

/// Names the ops that say the most, and leaves only those in the list.
static std::string nameForemost(SmallVector<Operation *> &ops) {
  Role role = Role::Scaffolding;
  for (Operation *op : ops)
    role = std::max(role, getRole(op));
  llvm::erase_if(ops, [&](Operation *op) { return getRole(op) != role; });
  if (role == Role::Access || role == Role::Loop)
    return role == Role::Loop ? "loops" : "accesses";
  Words names;
  for (Operation *op : ops)
    names.insert(op->getName().getStringRef().str());
  return llvm::join(names, ", ");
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
  if (getRole(op) != Role::Subject)
    return "";
  StringRef name = op->getName().getStringRef();
  bool isScript = name.starts_with("transform.");
  return op->getNumRegions() > 0 && !isScript ? name
         : name.starts_with("transform.gpu.") ? name
                                              : "";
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
                        ArrayRef<Operation *> named) {
  Words traits;
  input.getBody()->walk([&](Operation *op) {
    if (!llvm::is_contained(named, op))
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

  // Some traits come with others.
  if (traits.count("semi-affine maps"))
    traits.erase("mod or division");
  if (traits.count("aliases") || llvm::any_of(named, [](Operation *op) {
        return getFamily(op) == "aliases";
      }))
    traits.erase("layouts");
  traits.erase("");
  for (StringRef option : call.options)
    if (option.consume_back("=true") || !option.contains('='))
      traits.insert("option " + option.str());
  return traits;
}

std::string loopfuzz::describeEffect(ModuleOp input, const PassCall &call,
                                     ModuleOp output) {
  SmallVector<Operation *> rewritten;
  std::string effect = "leaves no output";
  if (output) {
    rewritten = findWithoutTwin(input, output);
    // What a pass adds depends on every detail of the case, so it is not named.
    effect = !rewritten.empty() ? "rewrites " + nameForemost(rewritten)
             : findWithoutTwin(output, input).empty() ? "moves or rewires ops"
                                                      : "adds ops";
  }
  Words traits = findTraits(input, call, rewritten);
  return traits.empty() ? effect
                        : effect + "; with " + llvm::join(traits, ", ");
}
