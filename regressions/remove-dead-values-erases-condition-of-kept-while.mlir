// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in WhileConditionTruth::matchAndRewrite
// SIGNATURES: 2
// CAUSE: The constant false condition of an scf.while with a live result is erased, which leaves scf.condition with a null operand.
//
// remove-dead-values must transform this input or decline it, and not crash.
//
// SIGSEGV at address 0x8
//   #0 llvm::detail::PunnedPointer::asInt include/llvm/ADT/PointerIntPair.h:41
//   #1 detail::ValueImpl::getType include/mlir/IR/Value.h:63
//   #2 Value::getType include/mlir/IR/Value.h:105
//   #3 detail::TypedValue::classof include/mlir/IR/Value.h:438
//   #4 scf::ConditionOp::getCondition include/mlir/Dialect/SCF/IR/SCFOps.h.inc:797
//   #5 WhileConditionTruth::matchAndRewrite mlir/lib/Dialect/SCF/IR/SCF.cpp:3544
//   #6 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #7 PatternApplicator::matchAndRewrite
//   #8 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #9 MultiOpPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:993
//   #10 applyOpPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:1066
//   #11 RemoveDeadValues::runOnOperation mlir/lib/Transforms/RemoveDeadValues.cpp:789

module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: memref<2x2xi32>, %arg3: i1) -> i32 {
    %false = arith.constant false
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg2 : memref<2x2xi32> -> memref<i32>, index, index, index, index, index
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%arg1], sizes: [%arg1, %arg1], strides: [%arg1, %offset] : memref<i32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
    %0 = affine.load %reinterpret_cast[0, 0] : memref<?x?xi32, strided<[?, ?], offset: ?>>
    %1:4 = scf.while (%arg4 = %arg0, %arg5 = %arg1, %arg6 = %0) : (i32, index, i32) -> (i32, index, i32, i1) {
      scf.condition(%false) %arg0, %arg1, %arg0, %arg3 : i32, index, i32, i1
    } do {
    ^bb0(%arg4: i32, %arg5: index, %arg6: i32, %arg7: i1):
      scf.yield %arg0, %arg1, %arg0 : i32, index, i32
    }
    return %1#0 : i32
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
