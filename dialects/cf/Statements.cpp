// Unstructured control flow.

#include "dialects/cf/Parts.h"

#include "fuzzers/generator/Guards.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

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
    APInt value =
        APInt(64, b.scalars.pickCase()).trunc(type.getIntOrFloatBitWidth());
    // cf.switch prints a negative case in a form that its parser asserts on.
    value.clearSignBit();
    if (llvm::is_contained(cases, value))
      continue;
    cases.push_back(value);
    targets.push_back(pickLater(position));
  }
  Value flag = b.scalars.pick(type);
  b.setInsertionPoint(
      cf::SwitchOp::create(b, flag, blocks[position + 1], state, cases, targets,
                           SmallVector<ValueRange>(cases.size(), state)));
}

/// A block that leaves the function early; null if there can be none.
Block *GraphBuilder::addExit(const Values &state) {
  auto exit = dyn_cast<func::ReturnOp>(blocks.back()->back());
  if (!exit || !llvm::all_of(exit.getOperandTypes(), isScalar) ||
      !cast<func::FuncOp>(b.scope.getFunction()).isPublic())
    return nullptr;
  OpBuilder::InsertionGuard guard(b);
  Block *block = b.createBlock(blocks.back(), ValueRange(state).getTypes(),
                               SmallVector<Location>(state.size(), b.getLoc()));
  emitUpdate(b);
  Values results;
  for (Type type : exit.getOperandTypes())
    results.push_back(b.scalars.pick(type));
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
    llvm::copy(b.flow.advance(ArrayRef(state).drop_front()), other.begin() + 1);
  Block *next = blocks[position + 1], *target = pickLater(position);
  Value test;
  switch (b.random.weighted({6, 12, position > 0 ? 12U : 0U, 1, 3})) {
  case 0:
    return b.setInsertionPoint(cf::BranchOp::create(b, next, state));
  case 1:
    test = b.scalars.condition();
    if (Block *exit = b.percent(15) ? addExit(state) : nullptr)
      target = exit;
    if (b.percent(50))
      std::swap(next, target);
    break;
  case 2:
    test = arith::CmpIOp::create(b, arith::CmpIPredicate::sgt, state[0],
                                 b.scalars.index(0));
    other[0] = b.scalars.binary("subi", state[0], b.scalars.index(1));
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
  Values state = b.flow.pickCarried(2);
  state.insert(state.begin(), b.percent(60)
                                  ? b.scalars.index(b.random.between(1, 3))
                                  : b.indices.dynamicIndex({0, 3}));
  SmallVector<Type> types(ValueRange(state).getTypes());
  SmallVector<Location> places(types.size(), b.getLoc());
  Block *head = b.getBlock(), *tail = head->splitBlock(b.getInsertionPoint());
  tail->addArguments(types, places);
  blocks = {head};
  for (int count = b.random.between(1, 4); count > 0; --count)
    blocks.push_back(b.createBlock(tail, types, places));
  blocks.push_back(tail);

  auto iterations = b.scope.repeat(3);
  auto fill = [&](Block *block) {
    b.setInsertionPointToEnd(block);
    auto nested = b.scope.keepBlockWhole();
    Values next(block->getArguments());
    if (b.percent(75))
      llvm::copy(emitBranch(b, ArrayRef(next).drop_front()), next.begin() + 1);
    return next;
  };
  for (size_t position = 0; position + 1 < blocks.size(); ++position) {
    b.setInsertionPointToEnd(head);
    branch(position, position == 0 ? state : fill(blocks[position]));
    b.flow.observeUnused();
  }

  // Blocks that nothing reaches, though they may reach each other and the rest.
  SmallVector<Block *> stranded;
  while (stranded.size() < 2 && b.sometimes(Feature::DeadCode, 50))
    stranded.push_back(b.createBlock(tail, types, places));
  for (Block *block : stranded) {
    Values next = fill(block);
    cf::CondBranchOp::create(b, b.scalars.condition(),
                             b.percent(60) ? b.random.pick(stranded) : tail,
                             next, pickLater(0), next);
  }
  b.setInsertionPointToStart(tail);
  for (Value result : tail->getArguments().drop_front())
    if (isScalar(result.getType()))
      b.scalars.combine(result, tail->getArgument(0));
  forwardArguments();
}

static void emitCfg(ProgramBuilder &b) {
  if (b.scope.getEnclosingOps().empty() && b.scope.maySplitBlock() &&
      !b.getBlock()->empty() && isa<func::ReturnOp>(b.getBlock()->back()) &&
      b.percent(85)) {
    b.flow.observeUnused();
    return GraphBuilder(b).build();
  }
  Values previous = b.flow.pickCarried(2);
  auto scope = scf::ExecuteRegionOp::create(b, ValueRange(previous).getTypes());
  OpBuilder::InsertionGuard guard(b);
  b.createBlock(&scope.getRegion());
  auto exit = scf::YieldOp::create(b);
  b.setInsertionPoint(exit);
  GraphBuilder(b).build();
  exit->setOperands(b.flow.advance(previous));
  b.flow.observeUnused();
}

static bool switchesWithNumberedOperand(Operation *op) {
  return isa<cf::SwitchOp>(op) &&
         llvm::any_of(op->getOperands().drop_front(), printsWithNumber);
}

void loopfuzz::addCfStatements(Fuzzer &fuzzer) {
  fuzzer.avoid({"switch-parser-rejects-result-number-in-default",
                /*fixedIn=*/24, switchesWithNumberedOperand});
  fuzzer.construct(Feature::Cfg).add(emitCfg, 8, Statement::Nests);
}
