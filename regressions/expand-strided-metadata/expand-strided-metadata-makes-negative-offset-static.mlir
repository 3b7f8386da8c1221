// RUN: loopfuzz repro %s
// OPEN: invalid-ir: expand-strided-metadata: expected offsets to be non-negative but got N
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: SubviewFolder puts a folded offset into the reinterpret_cast as a static one even if it is negative, which the verifier rejects although the subview may never run.
//
// expand-strided-metadata must leave IR that verifies, prints and parses back.
//
// expected offsets to be non-negative, but got -1

module {
  func.func @main(%arg0: i1, %arg1: index, %arg2: i32, %arg3: memref<2xi32>) {
    scf.if %arg0 {
      %c-1 = arith.constant -1 : index
      %subview = memref.subview %arg3[%c-1] [%arg1] [1] : memref<2xi32> to memref<?xi32, strided<[1], offset: ?>>
      %0 = affine.load %subview[0] : memref<?xi32, strided<[1], offset: ?>>
      %1 = arith.cmpi eq, %0, %arg2 : i32
      cf.assert %1, "unreached"
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-strided-metadata))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
