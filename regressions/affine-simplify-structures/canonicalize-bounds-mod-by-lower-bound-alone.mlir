// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles affine.apply; with mod or division
// OPEN: miscompile: canonicalize: mishandles an empty affine.for
// OPEN: miscompile: canonicalize: mishandles affine.delinearize_index
// OPEN: miscompile: canonicalize: wrong stores; with mod or division
// OPEN: miscompile: canonicalize: wrong values
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: For the lower bound of a mod, getBoundForAffineExpr takes the dividend's lower bound as its upper bound too, so it misses that the remainder wraps to 0.
// WAS OPEN: miscompile: canonicalize: rewrites affine.apply; with mod or division
// WAS OPEN: miscompile: canonicalize: rewrites affine.apply; with dynamic or empty ranges
// WAS OPEN: miscompile: canonicalize: rewrites affine.delinearize_index; with mod or division
// WAS OPEN: miscompile: canonicalize: rewrites loops; with dynamic or empty ranges
//
// affine-simplify-structures must keep what this input computes.
//
// @main: argument 0[0] should be 3, but is 1
//   argument 0: memref<2xi32> = [1, 2]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32) {
    affine.for %arg2 = -1 to 2 {
      %0 = affine.apply affine_map<(d0) -> ((d0 mod 2) ceildiv 2)>(%arg2)
      affine.store %arg1, %arg0[%0] : memref<2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-structures))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
