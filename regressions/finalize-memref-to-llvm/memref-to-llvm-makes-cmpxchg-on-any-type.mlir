// RUN: loopfuzz repro %s
// OPEN: invalid-ir: finalize-memref-to-llvm: unexpected LLVM IR type
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: GenericAtomicRMWOpLowering makes an llvm.cmpxchg on the element type without checking it, although that op rejects i1 and floats.
//
// finalize-memref-to-llvm must leave IR that verifies, prints and parses back.
//
// 'llvm.cmpxchg' op unexpected LLVM IR type

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: memref<2x2xi1>) {
    %0 = memref.generic_atomic_rmw %arg2[%arg0, %arg1] : memref<2x2xi1> {
    ^bb0(%arg3: i1):
      memref.atomic_yield %arg3 : i1
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(finalize-memref-to-llvm)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
