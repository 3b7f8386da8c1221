// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in affine::isValidSymbol
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: vectorizeAffineForOp gives the new loop the old bound operands, not their scalar replacements, so an affine.apply of the old nest is erased while in use.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// SIGSEGV at address 0x8
//   #0 llvm::detail::PunnedPointer::asInt include/llvm/ADT/PointerIntPair.h:41
//   #1 detail::ValueImpl::getType include/mlir/IR/Value.h:63
//   #2 Value::getType include/mlir/IR/Value.h:105
//   #3 affine::isValidSymbol mlir/lib/Dialect/Affine/IR/AffineOps.cpp:459
//   #4 affine::isValidSymbol mlir/lib/Dialect/Affine/IR/AffineOps.cpp:477
//   #5 affine::isValidSymbol mlir/lib/Dialect/Affine/IR/AffineOps.cpp:476
//   #6 verifyDimAndSymbolIdentifiers mlir/lib/Dialect/Affine/IR/AffineOps.cpp:536
//   #7 affine::AffineForOp::verifyRegions mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2267
//   #8 Op::verifyRegionInvariants include/mlir/IR/OpDefinition.h:2065
//   #9 RegisteredOperationName::Model::verifyRegionInvariants include/mlir/IR/OperationSupport.h:558
//   #10 OperationName::verifyRegionInvariants include/mlir/IR/OperationSupport.h:317
//   #11 OperationVerifier::verifyOnExit mlir/lib/IR/Verifier.cpp:236
//   #12 OperationVerifier::verifyOperation mlir/lib/IR/Verifier.cpp:287

module {
  func.func @main(%arg0: index) {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.apply affine_map<()[s0] -> (s0)>()[%arg0]
      affine.for %arg2 = 0 to %0 {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,4}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
