// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-unroll-jam: different number of inits and region iter_args N N
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: loopUnrollJamByFactor widens and maps the iter_args of a loop under an affine.if, then clones the whole if, and the clones lack the mapped block argument.
//
// affine-loop-unroll-jam must leave IR that verifies, prints and parses back.
//
// 'affine.for' op different number of inits and region iter_args: 4 != 3

module {
  func.func @main(%arg0: index) {
    affine.for %arg1 = 0 to 4 {
      affine.if affine_set<() : (0 >= 0)>() {
        %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0) -> (index) {
          affine.yield %arg0 : index
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll-jam))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
