// RUN: loopfuzz repro %s
// OPEN: crash: Key is already present in indices vector and overwriting will happen in `indexToExprMap` and `coefficients` in SimplifyAffineStructures::simplify
// OPEN: crash: Key is already present in indices vector and overwriting will happen in `indexToExprMap` and `coefficients` in composeAffineMapAndOperands
// ON 22: open
// ON 23: open
// ON 24: open as miscompile: affine-simplify-structures: out-of-bounds
// SIGNATURES: 2
// CAUSE: getSemiAffineExprFromFlatForm keys a term by the positions of its dimension and symbol alone, so d0 mod s0 and d0 floordiv s0 collide. In a release build one replaces the other, which is a silent miscompile.
//
// affine-simplify-structures must transform this input or decline it, and not crash.
//
// mlir/lib/IR/AffineExpr.cpp:1178: Assertion `!llvm::is_contained(indices, index) && "Key is already present in indices vector and overwriting will " "happen in `indexToExprMap` and `coefficients`!"' failed.
//   #0 getSemiAffineExprFromFlatForm mlir/lib/IR/AffineExpr.cpp:1176
//   #1 getSemiAffineExprFromFlatForm mlir/lib/IR/AffineExpr.cpp:0
//   #2 simplifyAffineExpr mlir/lib/IR/AffineExpr.cpp:1632
//   #3 MutableAffineMap::simplify mlir/lib/IR/AffineMap.cpp:981
//   #4 SimplifyAffineStructures::simplify mlir/lib/Dialect/Affine/Transforms/SimplifyAffineStructures.cpp:75
//   #5 SimplifyAffineStructures::simplifyAndUpdateAttribute mlir/lib/Dialect/Affine/Transforms/SimplifyAffineStructures.cpp:58
//   #6 SimplifyAffineStructures::runOnOperation mlir/lib/Dialect/Affine/Transforms/SimplifyAffineStructures.cpp:104
//   #7 SimplifyAffineStructures::runOnOperation mlir/lib/Dialect/Affine/Transforms/SimplifyAffineStructures.cpp:101

module {
  func.func @main(%arg0: memref<9xi32>, %arg1: index, %arg2: index) {
    %0 = affine.load %arg0[%arg2 mod symbol(%arg1) + %arg2 mod 2 + (%arg2 floordiv symbol(%arg1)) * 2 + 4] : memref<9xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-structures))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
