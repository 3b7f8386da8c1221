// Unstructured control flow, and calls.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
/// A graph of any shape, irreducible ones too. It always ends: the first
/// argument of each block is fuel, and each edge that leads back burns some.
class GraphBuilder {
public:
  explicit GraphBuilder(ProgramBuilder &b) : b(b) {}
  /// Splits the current block, and leaves the builder at the start of its tail.
  void build();

private:
  void branch(size_t position, const Values &state);
  void switchOn(size_t position, const Values &state);
  Block *addExit(const Values &state);
  Block *addDeadEnd(const Values &state);
  void forwardArguments();
  Block *pickLater(size_t position) {
    return blocks[b.percent(50)
                      ? position + 1
                      : b.random.between(position + 1, blocks.size() - 1)];
  }

  ProgramBuilder &b;
  SmallVector<Block *> blocks;
};
} // namespace

void GraphBuilder::switchOn(size_t position, const Values &state) {
  Type type = b.getIntegerType(b.random.oneOf({8, 32, 32, 64}));
  SmallVector<APInt> cases;
  SmallVector<Block *> targets;
  for (int count = b.random.between(0, 3); count > 0; --count) {
    APInt value = APInt(64, b.pickCase()).trunc(type.getIntOrFloatBitWidth());
    // cf.switch prints a negative case in a form that its parser asserts on.
    value.clearSignBit();
    if (llvm::is_contained(cases, value))
      continue;
    cases.push_back(value);
    targets.push_back(pickLater(position));
  }
  Value flag = b.scalar(type);
  b.setInsertionPoint(
      cf::SwitchOp::create(b, flag, blocks[position + 1], state, cases, targets,
                           SmallVector<ValueRange>(cases.size(), state)));
}

/// A block that leaves the function early; null if there can be none.
Block *GraphBuilder::addExit(const Values &state) {
  auto exit = dyn_cast<func::ReturnOp>(blocks.back()->back());
  if (!exit || !llvm::all_of(exit.getOperandTypes(), isScalar) ||
      !cast<func::FuncOp>(b.getFunction()).isPublic())
    return nullptr;
  OpBuilder::InsertionGuard guard(b);
  Block *block = b.createBlock(blocks.back(), ValueRange(state).getTypes(),
                               SmallVector<Location>(state.size(), b.getLoc()));
  emitUpdate(b);
  Values results;
  for (Type type : exit.getOperandTypes())
    results.push_back(b.scalar(type));
  func::ReturnOp::create(b, results);
  return block;
}

/// A block that control must not reach, and cannot leave.
Block *GraphBuilder::addDeadEnd(const Values &state) {
  OpBuilder::InsertionGuard guard(b);
  Block *block = b.createBlock(blocks.back(), ValueRange(state).getTypes(),
                               SmallVector<Location>(state.size(), b.getLoc()));
  if (b.percent(50))
    emitUpdate(b);
  if (b.percent(50))
    ub::UnreachableOp::create(b);
  else
    cf::BranchOp::create(b, block, block->getArguments());
  return block;
}

/// Where each edge passes the same value, the block may use that value itself:
/// so values live across blocks, and out of loops.
void GraphBuilder::forwardArguments() {
  for (Block *block : llvm::drop_begin(blocks))
    for (BlockArgument argument : block->getArguments()) {
      llvm::SmallSetVector<Value, 4> incoming;
      for (BlockOperand &edge : block->getUses())
        incoming.insert(
            cast<BranchOpInterface>(edge.getOwner())
                .getSuccessorOperands(
                    edge.getOperandNumber())[argument.getArgNumber()]);
      incoming.remove(argument);
      if (incoming.size() == 1 && b.percent(70))
        argument.replaceAllUsesWith(incoming.front());
    }
}

void GraphBuilder::branch(size_t position, const Values &state) {
  Values other = state;
  if (b.percent(40))
    llvm::copy(b.advance(ArrayRef(state).drop_front()), other.begin() + 1);
  Block *next = blocks[position + 1], *target = pickLater(position);
  Value test;
  switch (b.random.weighted({6, 12, position > 0 ? 12U : 0U, 1, 3})) {
  case 0:
    return b.setInsertionPoint(cf::BranchOp::create(b, next, state));
  case 1:
    test = b.condition();
    if (Block *exit = b.percent(15) ? addExit(state) : nullptr)
      target = exit;
    if (b.percent(50))
      std::swap(next, target);
    break;
  case 2:
    test = arith::CmpIOp::create(b, arith::CmpIPredicate::sgt, state[0],
                                 b.index(0));
    other[0] = b.binary("subi", state[0], b.index(1));
    target = blocks[b.random.between(1, position)];
    break;
  case 3:
    test = makeNever(b);
    target = addDeadEnd(state);
    break;
  default:
    return switchOn(position, state);
  }
  b.setInsertionPoint(
      cf::CondBranchOp::create(b, test, target, other, next, state));
}

void GraphBuilder::build() {
  Values state = b.pickCarried(2);
  state.insert(state.begin(), b.percent(60) ? b.index(b.random.between(1, 3))
                                            : b.dynamicIndex({0, 3}));
  SmallVector<Type> types(ValueRange(state).getTypes());
  SmallVector<Location> places(types.size(), b.getLoc());
  Block *head = b.getBlock(), *tail = head->splitBlock(b.getInsertionPoint());
  tail->addArguments(types, places);
  blocks = {head};
  for (int count = b.random.between(1, 4); count > 0; --count)
    blocks.push_back(b.createBlock(tail, types, places));
  blocks.push_back(tail);

  llvm::SaveAndRestore iterations(b.callerIterations, b.callerIterations * 3);
  auto fill = [&](Block *block) {
    b.setInsertionPointToEnd(block);
    llvm::SaveAndRestore nested(b.keepsBlock, true);
    Values next(block->getArguments());
    if (b.percent(75))
      llvm::copy(emitBranch(b, ArrayRef(next).drop_front()), next.begin() + 1);
    return next;
  };
  for (size_t position = 0; position + 1 < blocks.size(); ++position) {
    b.setInsertionPointToEnd(head);
    branch(position, position == 0 ? state : fill(blocks[position]));
    b.observeUnused();
  }

  // Blocks that nothing reaches, though they may reach each other and the rest.
  SmallVector<Block *> stranded;
  while (stranded.size() < 2 && b.sometimes(Feature::DeadCode, 50))
    stranded.push_back(b.createBlock(tail, types, places));
  for (Block *block : stranded) {
    Values next = fill(block);
    cf::CondBranchOp::create(b, b.condition(),
                             b.percent(60) ? b.random.pick(stranded) : tail,
                             next, pickLater(0), next);
  }
  b.setInsertionPointToStart(tail);
  for (Value result : tail->getArguments().drop_front())
    if (isScalar(result.getType()))
      b.combine(result, tail->getArgument(0));
  forwardArguments();
}

void loopfuzz::emitCfg(ProgramBuilder &b) {
  if (b.getEnclosingOps().empty() && !b.keepsBlock && !b.getBlock()->empty() &&
      isa<func::ReturnOp>(b.getBlock()->back()) && b.percent(85)) {
    b.observeUnused();
    return GraphBuilder(b).build();
  }
  Values previous = b.pickCarried(2);
  auto scope = scf::ExecuteRegionOp::create(b, ValueRange(previous).getTypes());
  OpBuilder::InsertionGuard guard(b);
  b.createBlock(&scope.getRegion());
  auto exit = scf::YieldOp::create(b);
  b.setInsertionPoint(exit);
  GraphBuilder(b).build();
  exit->setOperands(b.advance(previous));
  b.observeUnused();
}

static func::FuncOp declareFunction(ProgramBuilder &b, StringRef stem,
                                    TypeRange inputs, TypeRange results) {
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(b.getFunction());
  auto function = func::FuncOp::create(b, b.makeSymbol(stem),
                                       b.getFunctionType(inputs, results));
  function.setPrivate();
  return function;
}

/// Lets a function whose last argument is a small index call itself.
static void emitRecursion(ProgramBuilder &b, func::FuncOp function) {
  Values operands(function.getArguments());
  Value isLeft = arith::CmpIOp::create(b, arith::CmpIPredicate::sgt,
                                       operands.back(), b.index(0));
  operands.back() = b.binary("subi", operands.back(), b.index(1));
  auto branch = scf::IfOp::create(b, isLeft);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(branch.thenBlock());
  func::CallOp::create(b, function, operands);
}

void loopfuzz::emitCallWith(ProgramBuilder &b, ValueRange operands) {
  if (b.getFunction()->getParentOp() != b.module)
    return;
  bool isPure = b.isInParallel();
  func::FuncOp callee = declareFunction(b, "callee", operands.getTypes(), {});
  {
    llvm::SaveAndRestore iterations(b.callerIterations, b.countIterations());
    llvm::SaveAndRestore focus(b.focus, Value());
    llvm::SaveAndRestore budget(b.remainingOps,
                                std::min(b.remainingOps, 14) / 2);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(callee.addEntryBlock());
    auto exit = func::ReturnOp::create(b);
    b.setInsertionPoint(exit);
    isPure ? emitArithmetic(b) : emitBody(b);
    Values results = b.findValues([&](Value value) {
      if (isa<MemRefType>(value.getType()))
        return b.isUsableBuffer(value, true) && b.percent(20) &&
               !getRoot(value).getDefiningOp<memref::AllocaOp>() &&
               cast<MemRefType>(value.getType()).hasStaticShape();
      return isScalar(value.getType()) &&
             b.percent(value.use_empty() && isa<OpResult>(value) ? 95 : 8);
    });
    results.truncate(std::min<size_t>(results.size(), 3));
    exit.getOperandsMutable().assign(results);
    callee.setType(
        b.getFunctionType(operands.getTypes(), ValueRange(results).getTypes()));
    if (!operands.empty() && operands.back().getType().isIndex() &&
        b.percent(15))
      emitRecursion(b, callee);
  }
  b.remainingOps -= 8;
  func::CallOp::create(b, callee, operands);
}

/// Whether a callee, which knows only the type, can use the buffer.
static bool canPass(ProgramBuilder &b, Value buffer, ValueRange others) {
  if (!buffer || b.isInParallel() || !b.isUsableBuffer(buffer, true) ||
      getRoot(buffer).getDefiningOp<memref::GetGlobalOp>())
    return false;
  auto type = cast<MemRefType>(buffer.getType());
  for (unsigned dim = 0; dim < type.getRank(); ++dim)
    if (type.isDynamicDim(dim) &&
        b.ranges.extentOf(buffer, dim).lo < dynamicExtentRange.lo)
      return false;
  return llvm::none_of(others,
                       [&](Value other) { return shareRoot(other, buffer); });
}

static Value pickOperand(ProgramBuilder &b, Type type, ValueRange others) {
  if (type.isIndex())
    return b.materialize(b.makeSubscript(indexArgumentRange.hi + 1));
  if (isScalar(type))
    return b.scalar(type);
  return b.pickValue([&](Value value) {
    return value.getType() == type && canPass(b, value, others);
  });
}

/// False if there is no such function, or nothing to pass to it.
static bool callAgain(ProgramBuilder &b, bool isExternal) {
  // A function calls only those in front of it, so that no cycle forms.
  SmallVector<func::FuncOp> earlier;
  for (Operation *op = b.getFunction(); (op = op->getPrevNode());)
    if (auto function = dyn_cast<func::FuncOp>(op);
        function && function.isPrivate() && function.isExternal() == isExternal)
      earlier.push_back(function);
  if (earlier.empty())
    return false;
  func::FuncOp callee = b.random.pick(earlier);
  Values operands;
  for (Type type : callee.getArgumentTypes())
    if (!operands.emplace_back(pickOperand(b, type, operands)))
      return false;
  if (isExternal || b.percent(80)) {
    func::CallOp::create(b, callee, operands);
    return true;
  }
  Value address = func::ConstantOp::create(b, callee.getFunctionType(),
                                           SymbolRefAttr::get(callee));
  func::CallIndirectOp::create(b, address, operands);
  return true;
}

void loopfuzz::emitCall(ProgramBuilder &b) {
  if (!b.isInParallel() && b.percent(45) && callAgain(b, /*isExternal=*/false))
    return;
  if (b.remainingOps < 0 && b.percent(70))
    return;
  Values operands;
  for (int count = b.random.between(0, 2); count > 0; --count)
    if (Value buffer = b.pickBuffer(true); canPass(b, buffer, operands))
      operands.push_back(buffer);
  for (int count = b.random.between(0, 3); count > 0; --count)
    operands.push_back(pickOperand(
        b, b.percent(40) ? b.getIndexType() : b.pickElementType(), {}));
  emitCallWith(b, operands);
}

void loopfuzz::emitExternalCallWith(ProgramBuilder &b, Value operand) {
  SmallVector<Type> results(b.percent(30), b.elementType);
  // The interpreter cannot tell what such a function returns, so it is rare.
  if (!isScalar(operand.getType()) && b.percent(10))
    results.push_back(operand.getType());
  func::CallOp::create(
      b, declareFunction(b, "external", operand.getType(), results), operand);
}

void loopfuzz::emitExternalCall(ProgramBuilder &b) {
  if (b.percent(60) && callAgain(b, /*isExternal=*/true))
    return;
  Value buffer = b.percent(35) ? b.pickBuffer(/*forWriting=*/true) : Value();
  emitExternalCallWith(
      b, canPass(b, buffer, {}) ? buffer : b.compute(b.pickElementType()));
}
