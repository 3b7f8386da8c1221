// RUN: loopfuzz repro %s
// OPEN: crash: Dimension mismatch in vector::getTransferMinorIdentityMap
// OPEN: invalid-ir: flatten-memref: destination memref has lower rank than the result vector
// OPEN: invalid-ir: flatten-memref: source memref has lower rank than the vector to store
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: canBeFlattened does not check the vector's rank, so a load, store or transfer of a 2-D vector is moved to a 1-D memref.
//
// flatten-memref must transform this input or decline it, and not crash.
//
// mlir/lib/IR/AffineMap.cpp:133: Assertion `dims >= results && "Dimension mismatch"' failed.
//   #0 AffineMap::getMinorIdentityMap mlir/lib/IR/AffineMap.cpp:133
//   #1 vector::getTransferMinorIdentityMap mlir/lib/Dialect/Vector/IR/VectorOps.cpp:198
//   #2 vector::TransferWriteOp::build mlir/lib/Dialect/Vector/IR/VectorOps.cpp:5305
//   #3 vector::TransferWriteOp::create include/mlir/Dialect/Vector/IR/VectorOps.cpp.inc:16430
//   #4 replaceOp mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:188
//   #5 replaceOp mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:187
//   #6 MemRefRewritePattern::matchAndRewrite mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:248
//   #7 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #8 PatternApplicator::matchAndRewrite
//   #9 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #10 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #11 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #12 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876

module {
  func.func @main(%arg0: memref<2x10xi32>, %arg1: vector<1x4xi1>, %arg2: index, %arg3: vector<1x4xi32>) {
    %0 = affine.apply affine_map<() -> (0)>()
    vector.transfer_write %arg3, %arg0[%0, %arg2], %arg1 {in_bounds = [false, true]} : vector<1x4xi32>, memref<2x10xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(flatten-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
