// RUN: loopfuzz repro %s
// OPEN: invalid-ir: finalize-memref-to-llvm: expects region #N to have N or N blocks
// SIGNATURES: 2
// CAUSE: The lowering of memref.alloca_scope splits its block even where the enclosing op allows only one block.
//
// finalize-memref-to-llvm must leave IR that verifies, prints and parses back.
//
// 'scf.if' op expects region #0 to have 0 or 1 blocks

module {
  func.func @main(%arg0: i1) {
    scf.if %arg0 {
      memref.alloca_scope  {
      }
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
