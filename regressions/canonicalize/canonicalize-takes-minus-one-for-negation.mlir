// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles affine.apply; with semi-affine maps
// OPEN: miscompile: canonicalize: mishandles affine.max
// OPEN: miscompile: canonicalize: mishandles affine.if
// OPEN: miscompile: affine-simplify-structures: mishandles affine.apply; with mod or division
// OPEN: miscompile: int-range-optimizations: mishandles affine.if
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: simplifyAdd rewrites e + (e floordiv q * q) * -1 to e mod q without checking that the -1 is a factor, so it also matches where -1 is added.
//
// canonicalize must keep what this input computes.
//
// @main: result 0 should be 2, but is 3
//   argument 0: index = 5
//   argument 1: index = 3

module {
  func.func @main(%arg0: index, %arg1: index) -> index {
    %0 = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0) * s0 - 1)>(%arg1)[%arg0]
    %1 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%arg1, %0)
    return %1 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
