#include "standalone/Launches.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

static bool hasLoneThreads(gpu::LaunchOp launch) {
  WalkResult walk = launch.getBody().walk([](Operation *op) {
    auto forall = dyn_cast<scf::ForallOp>(op);
    bool isGpu =
        isa<gpu::GPUDialect>(op->getDialect()) && !isa<gpu::TerminatorOp>(op);
    return WalkResult(success(!isGpu && !(forall && forall.getMapping())));
  });
  return !walk.wasInterrupted() && launch.getBody().hasOneBlock() &&
         launch.getBody().getNumArguments() == 12 && !launch.getAsyncToken();
}

/// The body becomes a function, which is an affine scope as the launch was.
static void replaceByLoops(gpu::LaunchOp launch, SymbolTable &symbols) {
  ImplicitLocOpBuilder builder(launch.getLoc(), launch);
  Region &body = launch.getBody();
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(body, captured);
  for (Value value : captured)
    replaceAllUsesInRegionWith(
        value, body.addArgument(value.getType(), launch.getLoc()), body);
  body.front().getTerminator()->erase();
  auto end = OpBuilder::atBlockEnd(&body.front());
  func::ReturnOp::create(end, launch.getLoc());
  auto kernel = func::FuncOp::create(
      launch.getLoc(), "kernel",
      builder.getFunctionType(body.getArgumentTypes(), {}));
  kernel.getBody().takeBody(body);
  symbols.insert(kernel);

  SmallVector<Value> sizes(launch->getOperands().take_front(6));
  SmallVector<Value> zeros(6, arith::ConstantIndexOp::create(builder, 0));
  SmallVector<Value> ones(6, arith::ConstantIndexOp::create(builder, 1));
  scf::buildLoopNest(builder, launch.getLoc(), zeros, sizes, ones,
                     [&](OpBuilder &inner, Location loc, ValueRange ids) {
                       SmallVector<Value> operands(ids);
                       llvm::append_range(operands, sizes);
                       llvm::append_range(operands, captured);
                       func::CallOp::create(inner, loc, kernel, operands);
                     });
  launch.erase();
}

void loopfuzz::replaceLaunchesByLoops(ModuleOp module) {
  SymbolTable symbols(module);
  SmallVector<gpu::LaunchOp> launches;
  module.walk([&](gpu::LaunchOp launch) {
    if (hasLoneThreads(launch) && launch->getParentOfType<ModuleOp>() == module)
      launches.push_back(launch);
  });
  for (gpu::LaunchOp launch : launches)
    replaceByLoops(launch, symbols);
}
