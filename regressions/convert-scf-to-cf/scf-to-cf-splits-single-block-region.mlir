// RUN: loopfuzz repro %s
// OPEN: invalid-ir: convert-scf-to-cf: expects region #N to have N or N blocks
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The lowering splits the block around an scf op even where the enclosing op allows only one block.
//
// convert-scf-to-cf must leave IR that verifies, prints and parses back.
//
// 'memref.alloca_scope' op expects region #0 to have 0 or 1 blocks

module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: index) {
    %0 = memref.alloca_scope  -> (i32) {
      scf.parallel (%arg3) = (%arg1) to (%arg1) step (%arg2) {
        scf.reduce 
      }
      memref.alloca_scope.return %arg0 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-scf-to-cf))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
