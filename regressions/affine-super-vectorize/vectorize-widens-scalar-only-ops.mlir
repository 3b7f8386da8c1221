// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-super-vectorize: a value has the wrong type for its user
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: widenOp gives vector operands to any op without regions, including affine ops that take only index.
// WAS OPEN: invalid-ir: affine-super-vectorize: operand #N must be variadic of index but got
// WAS OPEN: invalid-ir: affine-super-vectorize: operand #N must be index but got
//
// affine-super-vectorize must leave IR that verifies, prints and parses back.
//
// 'affine.max' op operand #0 must be variadic of index, but got 'vector<2xindex>'

module {
  func.func @main(%arg0: index) {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.max affine_map<()[s0] -> (s0)>()[%arg0]
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
