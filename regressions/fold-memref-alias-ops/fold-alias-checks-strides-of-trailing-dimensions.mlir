// RUN: loopfuzz repro %s
// OPEN: miscompile: fold-memref-alias-ops: mishandles memref.subview
// ON 22: passes
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Folding a subview into a transfer asks for unit strides in the trailing dimensions, although the permutation map may name others.
//
// fold-memref-alias-ops must keep what this input computes.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// @main: argument 0[3, 2] should be -13, but is 2
//   argument 0: memref<9x10xi32> = [-19, -15, -11, -7, -3, 1, 5, 9, 13, 17, 21, 25, 29, 33, 37, -20, -16, -12, -8, -4, 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, -17, ...]
//   argument 1: vector<4xi32> = [-2, 2, 6, 10]
//   argument 2: index = 0

module {
  func.func @main(%arg0: memref<9x10xi32>, %arg1: vector<4xi32>, %arg2: index) {
    %subview = memref.subview %arg0[2, 2] [4, 7] [2, 1] : memref<9x10xi32> to memref<4x7xi32, strided<[20, 1], offset: 22>>
    vector.transfer_write %arg1, %subview[%arg2, %arg2] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xi32>, memref<4x7xi32, strided<[20, 1], offset: 22>>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
