// RUN: loopfuzz repro %s
// OPEN: crash: expected valid multi-dimensional index in affine::AffineLoadOp::fold
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: AffineLoadOp::fold indexes a constant global's elements without checking the constant indices against its shape.
//
// canonicalize must transform this input or decline it, and not crash.
//
// mlir/lib/IR/BuiltinAttributeInterfaces.cpp:58: Assertion `isValidIndex(shapeType, index) && "expected valid multi-dimensional index"' failed.
//   #0 ElementsAttr::getFlattenedIndex mlir/lib/IR/BuiltinAttributeInterfaces.cpp:57
//   #1 detail::ElementsAttrRange::operator include/mlir/IR/BuiltinAttributeInterfaces.h:301
//   #2 affine::AffineLoadOp::fold mlir/lib/Dialect/Affine/IR/AffineOps.cpp:3489
//   #3 Op::foldSingleResultHook include/mlir/IR/OpDefinition.h:1915
//   #4 Op::getFoldHookFn include/mlir/IR/OpDefinition.h:1891
//   #5 RegisteredOperationName::Model::foldHook include/mlir/IR/OperationSupport.h:536
//   #6 OperationName::foldHook include/mlir/IR/OperationSupport.h:263
//   #7 Operation::fold mlir/lib/IR/Operation.cpp:633
//   #8 Operation::fold mlir/lib/IR/Operation.cpp:663
//   #9 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:498
//   #10 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #11 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #12 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876

module {
  memref.global constant @global0 : memref<6x4xindex> = dense<[[7, -4, -5, 7], [6, 3, -4, -4], [-2, -7, -4, -4], [3, -7, -8, -9], [2, 2, -9, -1], [-9, 4, 3, -1]]>
  func.func @main() -> index {
    %0 = memref.get_global @global0 : memref<6x4xindex>
    %1 = affine.load %0[0, 4] : memref<6x4xindex>
    return %1 : index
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
