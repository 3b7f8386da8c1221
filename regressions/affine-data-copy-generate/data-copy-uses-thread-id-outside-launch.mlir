// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-data-copy-generate: operand is no valid dimension or symbol
// OPEN: invalid-ir: affine-data-copy-generate: dst index must be a valid dimension or symbol identifier
// OPEN: invalid-ir: affine-data-copy-generate: src index must be a valid dimension or symbol identifier
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The copy into or out of the fast buffer is placed outside the gpu.launch, but is indexed by a block or thread id of that launch.
// WAS OPEN: invalid-ir: affine-data-copy-generate: operand cannot be used as a symbol
//
// affine-data-copy-generate must leave IR that verifies, prints and parses back.
//
// 'affine.store' op operand cannot be used as a symbol

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: index, %arg2: index, %arg3: i32) {
    affine.for %arg4 = 0 to 2 {
      gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg1, %arg12 = %arg1, %arg13 = %arg1) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg2, %arg15 = %arg1, %arg16 = %arg1) workgroup(%arg17 : memref<3xi32, #gpu.address_space<workgroup>>) {
        affine.store %arg3, %arg0[symbol(%arg8)] : memref<2xi32>
        gpu.terminator
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
