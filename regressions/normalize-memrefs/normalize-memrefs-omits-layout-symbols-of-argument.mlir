// RUN: loopfuzz repro %s
// OPEN: crash: symbol operand count mismatch in affine::replaceAllMemRefUsesWith
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: normalizeFuncOpMemRefs passes no symbol operands to replaceAllMemRefUsesWith, although the layout of an argument may have symbols.
//
// normalize-memrefs must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Utils/Utils.cpp:1318: Assertion `indexRemap.getNumSymbols() == symbolOperands.size() && "symbol operand count mismatch"' failed.
//   #0 affine::replaceAllMemRefUsesWith mlir/lib/Dialect/Affine/Utils/Utils.cpp:1317
//   #1 NormalizeMemRefs::normalizeFuncOpMemRefs mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:402
//   #2 NormalizeMemRefs::runOnOperation mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:92

module {
  func.func @main(%arg0: memref<0xi32, strided<[1], offset: ?>>) {
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(normalize-memrefs)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
