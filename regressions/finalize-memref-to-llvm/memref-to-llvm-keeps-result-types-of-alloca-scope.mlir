// RUN: loopfuzz repro %s
// OPEN: invalid-ir: finalize-memref-to-llvm: a value has the wrong type for its user
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: AllocaScopeOpLowering converts neither the result types nor the returned values, so its llvm.br passes a memref.
//
// finalize-memref-to-llvm must leave IR that verifies, prints and parses back.
//
// 'llvm.br' op operand #0 must be variadic of LLVM dialect-compatible type, but got 'memref<2xi32>'

module {
  func.func @main(%arg0: memref<2xi32>) {
    %0 = memref.alloca_scope  -> (memref<2xi32>) {
      memref.alloca_scope.return %arg0 : memref<2xi32>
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
