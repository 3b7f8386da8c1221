// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-invariant-code-motion: wrong stores; with aliases
// OPEN: miscompile: affine-loop-invariant-code-motion: wrong values; with aliases
// OPEN: miscompile: affine-loop-invariant-code-motion: wrong-calls; with aliases
// OPEN: miscompile: affine-loop-invariant-code-motion: mishandles vector.extract
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: isOpLoopInvariant looks for conflicting accesses only among the users of the same SSA value, and misses those through a view or an iter_arg.
// WAS OPEN: miscompile: affine-loop-invariant-code-motion: moves or rewires ops; with aliases
// WAS OPEN: miscompile: affine-loop-invariant-code-motion: moves or rewires ops; with carried values
//
// affine-loop-invariant-code-motion must keep what this input computes.
//
// @main: argument 0[0, 0] should be 3, but is 4
//   argument 0: memref<2x2xi32> = [1, 2, 3, 4]
//   argument 1: i32 = 3
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: i32, %arg2: i32) {
    affine.for %arg3 = 0 to 2 {
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<2x2xi32> -> memref<i32>, index, index, index, index, index
      affine.store %arg2, %arg0[%arg3, 0] : memref<2x2xi32>
      affine.store %arg1, %base_buffer[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-invariant-code-motion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
