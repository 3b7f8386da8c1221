// RUN: loopfuzz repro %s
// OPEN: invalid-ir: expand-realloc: a slice is out of bounds
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The growing branch takes a subview of the old size from the new buffer. When a static realloc shrinks, that dead subview fails the verifier's bounds check.
// WAS OPEN: invalid-ir: expand-realloc: slice along dimension N runs out-of-bounds N N
// WAS OPEN: invalid-ir: expand-realloc: offset N is out-of-bounds N N
//
// expand-realloc must leave IR that verifies, prints and parses back.
//
// slice along dimension 0 runs out-of-bounds: 1 >= 1

module {
  func.func @main(%arg0: memref<2xi32>) {
    %0 = memref.realloc %arg0 : memref<2xi32> to memref<1xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-realloc))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
