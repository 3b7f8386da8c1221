// RUN: loopfuzz repro %s
// OPEN: invalid-ir: scf-for-loop-canonicalization: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: canonicalizeMinMaxOp replaces an affine.min of an induction variable with an affine.apply. That is a valid dimension, which a user may no longer take as a symbol.
//
// scf-for-loop-canonicalization must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @main() -> i32 {
    %0 = affine.parallel (%arg0) = (0) to (2) reduce ("addi") -> (i32) {
      %1 = affine.min affine_map<(d0) -> (d0)>(%arg0)
      %2 = affine.apply affine_map<()[s0] -> ((s0 + 2) ceildiv 2)>()[%1]
      %3 = arith.index_cast %2 : index to i32
      affine.yield %3 : i32
    }
    return %0 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-canonicalization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
