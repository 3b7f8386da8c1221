// RUN: loopfuzz repro %s
// OPEN: crash: heap-use-after-free in NormalizeMemRefs::normalizeFuncOpMemRefs
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in NormalizeMemRefs::runOnOperation
// SIGNATURES: 2
// CAUSE: While normalizeFuncOpMemRefs walks the function, replacing the uses of a normalized result erases the op that the walk visits next.
//
// normalize-memrefs must transform this input or decline it, and not crash.
//
// AddressSanitizer: heap-use-after-free
//   #0 llvm::ilist_detail::node_base_prevnext::getNext include/llvm/ADT/ilist_node_base.h:28
//   #1 NormalizeMemRefs::normalizeFuncOpMemRefs mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:426
//   #2 NormalizeMemRefs::runOnOperation mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:92

module {
  func.func @main(%arg0: memref<3xi32, strided<[16], offset: 10>, 1 : i32>) {
    %cast = memref.cast %arg0 : memref<3xi32, strided<[16], offset: 10>, 1 : i32> to memref<3xi32, strided<[16], offset: 10>, 1 : i32>
    %0 = affine.load %cast[0] : memref<3xi32, strided<[16], offset: 10>, 1 : i32>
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
