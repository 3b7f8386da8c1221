// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-parallelize: race; with conditionals
// OPEN: miscompile: affine-scalrep: wrong stores; with conditionals
// OPEN: miscompile: affine-parallelize: race; with non-affine accesses
// OPEN: miscompile: affine-scalrep: wrong values; with conditionals
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: getIndexSet adds the condition of an enclosing affine.if to an access's domain even in the else branch, so dependences there are missed.
// WAS OPEN: miscompile: affine-parallelize: rewrites loops; with conditionals; race
// WAS OPEN: miscompile: affine-parallelize: rewrites loops; with steps; race
// WAS OPEN: miscompile: affine-scalrep: rewrites accesses; with conditionals
//
// affine-parallelize must keep what this input computes.
//
// @main: after the pass, 'affine.store' at line 6 writes element 0 while 'affine.store' at line 6 writes it in another iteration or thread of 'affine.parallel' at line 3
//   argument 0: memref<i32> = [1]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.if affine_set<() : (1 == 0)>() {
      } else {
        affine.store %arg1, %arg0[] : memref<i32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-parallelize))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
