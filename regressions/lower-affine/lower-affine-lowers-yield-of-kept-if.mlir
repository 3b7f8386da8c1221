// RUN: loopfuzz repro %s
// OPEN: invalid-ir: lower-affine: expects parent op to be one of
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Folding gives the condition of an affine.if a negative modulus, which the lowering cannot expand. The conversion is partial, so the op stays, and its affine.yield still becomes scf.yield.
//
// lower-affine must leave IR that verifies, prints and parses back.
//
// 'scf.yield' op expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'

module {
  func.func @main(%arg0: index, %arg1: index) {
    %c-1 = arith.constant -1 : index
    affine.if affine_set<()[s0, s1, s2] : (-(-s0 + (s0 floordiv s1) * s1 - 3) + s2 + 62 >= 0)>()[%arg0, %c-1, %arg1] {
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(lower-affine))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
