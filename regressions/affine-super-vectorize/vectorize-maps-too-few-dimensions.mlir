// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-super-vectorize: requires a permutation_map with result dims of the same rank as the vector type
// ON 22: open
// ON 23: open as crash: expected permutation map results to match vector rank in vector::createReadOrMaskedRead
// ON 24: open
// SIGNATURES: 2
// CAUSE: makePermutationMap has a result for each vectorized loop around the access, so an access outside the inner loop of a 2-D nest gets a 1-D map for its 2-D vector.
//
// affine-super-vectorize must leave IR that verifies, prints and parses back.
//
// 'vector.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type

module {
  func.func @main(%arg0: memref<i32>) {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[] : memref<i32>
      affine.for %arg2 = 0 to 2 {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
