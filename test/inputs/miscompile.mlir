// pipeline: builtin.module(func.func(cse,affine-loop-unroll{unroll-factor=4}))
func.func @find_last(%none: index, %cell: memref<i32>, %x: i32) -> index {
  %square = arith.muli %x, %x : i32
  %last = affine.for %i = 0 to 8 iter_args(%previous = %none) -> index {
    affine.store %square, %cell[] : memref<i32>
    affine.yield %i : index
  }
  return %last : index
}
