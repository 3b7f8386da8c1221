// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: wrong values; with non-affine accesses
// OPEN: miscompile: affine-data-copy-generate: wrong stores; with conditionals
// OPEN: miscompile: affine-data-copy-generate: wrong values; with conditionals
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affineDataCopyGenerate keeps a global in the fast buffer across a call that accesses it too, so the copy-out overwrites what the callee stored.
//
// affine-data-copy-generate must keep what this input computes.
//
// @callee0: global @global1[0, 0] should be 3, but is 5
//   argument 0: memref<2xf32> = [1, 2]
//   argument 1: index = 3
//   argument 2: f32 = 4
//   argument 3: index = 5

module {
  memref.global @global1 : memref<6x2xf32> = dense<1.000000e+00>
  func.func @callee0(%arg0: memref<2xf32>, %arg1: index, %arg2: f32, %arg3: index) {
    %0 = memref.get_global @global1 : memref<6x2xf32>
    %1 = arith.index_cast %arg3 : index to i32
    %2 = arith.sitofp %1 : i32 to f32
    affine.store %2, %0[0, 0] : memref<6x2xf32>
    %3 = arith.cmpi sgt, %arg3, %arg1 : index
    scf.if %3 {
      func.call @callee0(%arg0, %arg1, %arg2, %arg1) : (memref<2xf32>, index, f32, index) -> ()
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
