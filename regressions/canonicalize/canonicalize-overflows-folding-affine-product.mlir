// RUN: loopfuzz repro %s
// OPEN: crash: signed-integer-overflow in AffineExprConstantFolder::constantFoldImpl
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: AffineExprConstantFolder::constantFoldImpl multiplies constants as int64_t without checking for overflow, which is undefined in C++. Only a sanitizer shows it.
//
// canonicalize must transform this input or decline it, and not crash.
//
// mlir/lib/IR/AffineMap.cpp:58: UndefinedBehaviorSanitizer: Signed integer overflow: -9223372036854775800 * 3 cannot be represented in type 'int64_t' (aka 'long')
//   #0 handleIntegerOverflowImpl
//   #1 __ubsan_handle_mul_overflow_abort
//   #2 AffineExprConstantFolder::constantFoldImpl mlir/lib/IR/AffineMap.cpp:58
//   #3 AffineExprConstantFolder::constantFoldBinExpr mlir/lib/IR/AffineMap.cpp:110
//   #4 AffineExprConstantFolder::constantFoldImpl mlir/lib/IR/AffineMap.cpp:57
//   #5 AffineExprConstantFolder::constantFoldBinExpr mlir/lib/IR/AffineMap.cpp:108
//   #6 AffineExprConstantFolder::constantFoldImpl mlir/lib/IR/AffineMap.cpp:69
//   #7 AffineExprConstantFolder::constantFold mlir/lib/IR/AffineMap.cpp:43
//   #8 AffineMap::partialConstantFold mlir/lib/IR/AffineMap.cpp:460
//   #9 AffineMap::constantFold mlir/lib/IR/AffineMap.cpp:435
//   #10 affine::AffineApplyOp::fold mlir/lib/Dialect/Affine/IR/AffineOps.cpp:649
//   #11 Op::foldSingleResultHook include/mlir/IR/OpDefinition.h:1915
//   #12 Op::getFoldHookFn include/mlir/IR/OpDefinition.h:1891

module {
  func.func @main() -> index {
    %idx-9223372036854775806 = index.constant -9223372036854775806
    %0 = affine.apply affine_map<(d0) -> (((d0 + 6) * 3) floordiv 8589934592)>(%idx-9223372036854775806)
    return %0 : index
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
