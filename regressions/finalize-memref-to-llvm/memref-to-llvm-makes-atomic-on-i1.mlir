// RUN: loopfuzz repro %s
// OPEN: invalid-ir: finalize-memref-to-llvm: unexpected LLVM IR type for bin_op
// OPEN: invalid-ir: finalize-memref-to-llvm: expected LLVM IR integer type
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: memref.atomic_rmw on i1 is lowered to an llvm.atomicrmw on i1, a type that this op rejects.
//
// finalize-memref-to-llvm must leave IR that verifies, prints and parses back.
//
// 'llvm.atomicrmw' op unexpected LLVM IR type for 'xchg' bin_op

module {
  func.func @main(%arg0: memref<2xi1>, %arg1: index, %arg2: i1) {
    %0 = memref.atomic_rmw assign %arg2, %arg0[%arg1] : (i1, memref<2xi1>) -> i1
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
