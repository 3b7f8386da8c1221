// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: uninitialised memory
// OPEN: miscompile: affine-data-copy-generate: write-to-constant
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affineDataCopyGenerate copies out the whole bounding box of the stores without copying it in first, so elements that no store wrote become garbage.
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with conditionals
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with dynamic or empty ranges
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with mod or division
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with steps
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites accesses; with semi-affine maps
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites accesses; with steps
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with semi-affine maps
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: argument 0[1] should be 2, but is uninitialised
//   argument 0: memref<5xi32> = [1, 2, 3, 4, 5]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<5xi32>, %arg1: i32) {
    affine.store %arg1, %arg0[0] : memref<5xi32>
    affine.store %arg1, %arg0[3] : memref<5xi32>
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
