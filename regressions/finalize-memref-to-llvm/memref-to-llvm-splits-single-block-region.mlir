// RUN: loopfuzz repro %s
// OPEN: invalid-ir: finalize-memref-to-llvm: expects region #N to have N or N blocks
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The lowering of memref.alloca_scope splits its block even where the enclosing op allows only one block.
// FIX: https://github.com/llvm/llvm-project/pull/65305 (closed without merging)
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
