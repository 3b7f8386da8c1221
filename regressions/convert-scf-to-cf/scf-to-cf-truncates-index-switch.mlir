// RUN: loopfuzz repro %s
// OPEN: miscompile: convert-scf-to-cf: mishandles scf.index_switch
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: IndexSwitchLowering narrows the index and the cases to 32 bits, so values that differ only in their upper bits take the same branch.
//
// convert-scf-to-cf must keep what this input computes.
//
// @main: argument 1[] should be 1, but is 2
//   argument 0: index = 2
//   argument 1: memref<i64> = [2]
//   argument 2: i64 = 1

module {
  func.func @main(%arg0: index, %arg1: memref<i64>, %arg2: i64) {
    scf.index_switch %arg0 
    case 0 {
      scf.yield
    }
    case 4294967298 {
      scf.yield
    }
    default {
      affine.store %arg2, %arg1[] : memref<i64>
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
