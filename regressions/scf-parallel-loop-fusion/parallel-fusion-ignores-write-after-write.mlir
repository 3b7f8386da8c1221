// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-parallel-loop-fusion: race
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: haveNoReadsAfterWriteExceptSameIndex compares stores with loads only, so two stores to one element end up in different iterations of one loop.
// WAS OPEN: miscompile: scf-parallel-loop-fusion: rewrites scf.parallel; race
//
// scf-parallel-loop-fusion must keep what this input computes.
//
// @main: after the pass, 'memref.store' at line 4 writes element 1 while 'memref.store' at line 9 writes it in another iteration or thread of 'scf.parallel' at line 7
//   argument 0: index = 3
//   argument 1: i32 = 0
//   argument 2: memref<6xi32> = [59, 1, 4, 7, 10, 13]
//   argument 3: index = 0
//   argument 4: index = 1

module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: memref<6xi32>, %arg3: index, %arg4: index) {
    scf.parallel (%arg5) = (%arg3) to (%arg0) step (%arg4) {
      memref.store %arg1, %arg2[%arg5] : memref<6xi32>
      scf.reduce 
    }
    scf.parallel (%arg5) = (%arg3) to (%arg0) step (%arg4) {
      %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg5)
      memref.store %arg1, %arg2[%0] : memref<6xi32>
      scf.reduce 
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
