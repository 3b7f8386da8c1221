// RUN: loopfuzz repro %s
// OPEN: crash: this->_M_is_engaged() in simplifySwitchFromDefaultSwitchOnSameCondition
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: simplifySwitchFromDefaultSwitchOnSameCondition dereferences the optional case values of the preceding cf.switch, which has none if it has only a default.
//
// remove-dead-values must transform this input or decline it, and not crash.
//
// include/c++/12/optional:477: Assertion `this->_M_is_engaged()' failed.
//   #0 std::_Optional_base_impl::_M_get include/c++/12/optional:477
//   #1 simplifySwitchFromDefaultSwitchOnSameCondition mlir/lib/Dialect/ControlFlow/IR/ControlFlowOps.cpp:0
//   #2 RewritePatternSet::add include/mlir/IR/PatternMatch.h:923
//   #3 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #4 PatternApplicator::matchAndRewrite
//   #5 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #6 MultiOpPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:993
//   #7 applyOpPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:1066
//   #8 RemoveDeadValues::runOnOperation mlir/lib/Transforms/RemoveDeadValues.cpp:789

module {
  func.func @main(%arg0: memref<i32>, %arg1: i64, %arg2: i32) {
    cf.switch %arg1 : i64, [
      default: ^bb1]
  ^bb1:  // pred: ^bb0
    scf.execute_region {
      affine.store %arg2, %arg0[] : memref<i32>
      cf.switch %arg1 : i64, [
        default: ^bb1,
        0: ^bb2
      ]
    ^bb1:  // pred: ^bb0
      cf.switch %arg2 : i32, [
        default: ^bb2,
        8: ^bb2
      ]
    ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb1
      scf.yield
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(remove-dead-values)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
