// RUN: loopfuzz repro %s
// OPEN: invalid-ir: finalize-memref-to-llvm: operand type mismatch for operand N
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: finalize-memref-to-llvm: operand type mismatch expected operand type but provided for operand number N
// SIGNATURES: 2
// CAUSE: DeallocOpLowering passes the allocated pointer to free without casting it to the default address space.
//
// finalize-memref-to-llvm must leave IR that verifies, prints and parses back.
//
// 'llvm.call' op operand type mismatch for operand 0: '!llvm.ptr<1>' != '!llvm.ptr'

module {
  func.func @main(%arg0: memref<i32, 1 : i32>) {
    memref.dealloc %arg0 : memref<i32, 1 : i32>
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
