// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-super-vectorize: requires a permutation_map that is a permutation
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: If one index of an access depends on two vectorized loops, makePermutationMap uses its dimension twice, which is no permutation.
//
// affine-super-vectorize must leave IR that verifies, prints and parses back.
//
// 'vector.transfer_read' op requires a permutation_map that is a permutation (found one dim used more than once)

module {
  func.func @main(%arg0: memref<2xi32>) {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 step 2 {
        affine.for %arg3 = 0 to 2 {
          %0 = affine.load %arg0[%arg1 + %arg2] : memref<2xi32>
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2,2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
