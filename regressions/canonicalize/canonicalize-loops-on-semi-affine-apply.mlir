// RUN: loopfuzz repro %s
// OPEN: hang: canonicalize: leaves no output; with semi-affine maps
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Simplifying a semi-affine sum swaps its floordiv and ceildiv terms each time, so SimplifyAffineOp rewrites the affine.apply without end.
//
// canonicalize must end in time and memory that fit this input.
//
// The pass was still running after 8.1 s, in:
//   #0 llvm::function_ref::callback_fn include/llvm/ADT/STLFunctionalExtras.h:46
//   #1 AffineExprVisitor::walkPostOrder include/mlir/IR/AffineExprVisitor.h:0
//   #2 AffineExpr::walk mlir/lib/IR/AffineExpr.cpp:58
//   #3 AffineExpr::walk include/mlir/IR/AffineExpr.h:118
//   #4 getMaxDimAndSymbol include/mlir/IR/AffineMap.h:701
//   #5 willBeValidAffineMap mlir/lib/IR/MLIRContext.cpp:1212
//   #6 AffineMap::get mlir/lib/IR/MLIRContext.cpp:1241
//   #7 AffineMap::replaceDimsAndSymbols mlir/lib/IR/AffineMap.cpp:505
//   #8 canonicalizePromotedSymbols mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1622
//   #9 canonicalizeMapOrSetAndOperands mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1693
//   #10 affine::canonicalizeMapAndOperands mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1761
//   #11 composeAffineMapAndOperands mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1396
//   #12 SimplifyAffineOp::matchAndRewrite mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1794

module {
  func.func @main(%arg0: memref<i32>, %arg1: index) {
    affine.for %arg2 = 0 to 3 {
      %0 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%arg1)[%arg1]
      %1 = affine.apply affine_map<(d0, d1, d2) -> ((d0 + d1 mod 2 + (d1 ceildiv 2) * 2 - 6) * 2 + d2)>(%arg1, %arg2, %0)
      %2 = arith.index_cast %1 : index to i32
      affine.store %2, %arg0[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
