#include "passes/Reductions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;
using arith::AtomicRMWKind;

static bool isReducible(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth() >= 1 && integer.getWidth() <= 64;
  return isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
      type);
}

std::optional<AtomicRMWKind> loopfuzz::getReductionKind(Operation *op) {
  static constexpr std::pair<StringLiteral, AtomicRMWKind> kinds[] = {
      {arith::AddIOp::getOperationName(), AtomicRMWKind::addi},
      {arith::MulIOp::getOperationName(), AtomicRMWKind::muli},
      {arith::AndIOp::getOperationName(), AtomicRMWKind::andi},
      {arith::OrIOp::getOperationName(), AtomicRMWKind::ori},
      {arith::XOrIOp::getOperationName(), AtomicRMWKind::xori},
      {arith::MaxSIOp::getOperationName(), AtomicRMWKind::maxs},
      {arith::MinSIOp::getOperationName(), AtomicRMWKind::mins},
      {arith::MaxUIOp::getOperationName(), AtomicRMWKind::maxu},
      {arith::MinUIOp::getOperationName(), AtomicRMWKind::minu},
      {arith::AddFOp::getOperationName(), AtomicRMWKind::addf},
      {arith::MulFOp::getOperationName(), AtomicRMWKind::mulf},
      {arith::MaximumFOp::getOperationName(), AtomicRMWKind::maximumf},
      {arith::MinimumFOp::getOperationName(), AtomicRMWKind::minimumf}};
  for (auto [name, kind] : kinds)
    if (op->getName().getStringRef() == name &&
        isReducible(op->getResult(0).getType()))
      return kind;
  return std::nullopt;
}

TypedAttr loopfuzz::getReductionIdentity(AtomicRMWKind kind, Type type) {
  if (isa<FloatType>(type)) {
    if (kind == AtomicRMWKind::addf || kind == AtomicRMWKind::mulf)
      return FloatAttr::get(type, kind == AtomicRMWKind::addf ? -0.0 : 1.0);
    return FloatAttr::get(type, kind == AtomicRMWKind::minimumf ? HUGE_VAL
                                                                : -HUGE_VAL);
  }
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  APInt identity(width, kind == AtomicRMWKind::muli);
  if (kind == AtomicRMWKind::andi || kind == AtomicRMWKind::minu)
    identity = APInt::getAllOnes(width);
  else if (kind == AtomicRMWKind::maxs)
    identity = APInt::getSignedMinValue(width);
  else if (kind == AtomicRMWKind::mins)
    identity = APInt::getSignedMaxValue(width);
  return IntegerAttr::get(type, identity);
}

bool loopfuzz::hasFastMathFlag(Operation *op, arith::FastMathFlags flag) {
  return bitEnumContainsAll(
      cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr().getValue(),
      flag);
}

/// The result of `user` that carries `value` on, or null. `use` is in `user`.
Value ReductionChain::step(Value value, OpOperand &use, Operation *user) {
  if (isa<affine::AffineIfOp, scf::IfOp>(user)) {
    if (use.getOwner() == user || user->getNumResults() == 0)
      return {};
    std::optional<unsigned> position =
        follow(value, &user->getRegion(0).front());
    if (!position || position != follow(value, &user->getRegion(1).front()))
      return {};
    return user->getResult(*position);
  }
  if (use.getOwner() != user)
    return {};

  if (isa<affine::AffineForOp, scf::ForOp>(user)) {
    // The initial values are the last operands, and their arguments follow the
    // induction variable.
    int position = int(use.getOperandNumber() + user->getNumResults()) -
                   int(user->getNumOperands());
    Block *body = &user->getRegion(0).front();
    if (position < 0 ||
        follow(body->getArgument(position + 1), body) != unsigned(position))
      return {};
    return user->getResult(position);
  }

  std::optional<AtomicRMWKind> userKind = getReductionKind(user);
  if (isa<arith::SubIOp>(user) && use.getOperandNumber() == 0 &&
      isReducible(value.getType()))
    userKind = AtomicRMWKind::addi;
  if (!userKind || kind.value_or(*userKind) != userKind)
    return {};
  kind = userKind;
  combiners.push_back(user);
  return user->getResult(0);
}

std::optional<unsigned> ReductionChain::follow(Value value, Block *block) {
  while (value) {
    OpOperand *onlyUse = nullptr;
    Operation *onlyUser = nullptr;
    for (OpOperand &use : value.getUses()) {
      // A use outside the block is in the other branch of a condition.
      Operation *user = block->findAncestorOpInBlock(*use.getOwner());
      if (!user)
        continue;
      if (onlyUser && (user != onlyUser || use.getOwner() == user ||
                       onlyUse->getOwner() == user))
        return std::nullopt;
      onlyUse = &use;
      onlyUser = user;
    }
    if (!onlyUser)
      return std::nullopt;
    if (onlyUser == block->getTerminator())
      return onlyUse->getOperandNumber();
    value = step(value, *onlyUse, onlyUser);
  }
  return std::nullopt;
}
