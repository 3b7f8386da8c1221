// RUN: loopfuzz repro %s
// OPEN: invalid-ir: gpu-decompose-memrefs: expected offsets to be non-negative but got N
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: getFlatMemref puts a folded offset into the reinterpret_cast as a static one even if it is negative, which the verifier rejects although the access may never run.
//
// gpu-decompose-memrefs must leave IR that verifies, prints and parses back.
//
// expected offsets to be non-negative, but got -1

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<i32>, %arg2: i1, %arg3: index, %arg4: index) {
    %c-1 = arith.constant -1 : index
    gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg3, %arg12 = %arg3, %arg13 = %arg3) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg3, %arg15 = %arg3, %arg16 = %arg4) {
      scf.if %arg2 {
        %0 = memref.load %arg0[%c-1] : memref<2xi32>
        affine.store %0, %arg1[] : memref<i32>
      }
      gpu.terminator
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-decompose-memrefs))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
