// pipeline: builtin.module(func.func(cse,affine-loop-unroll{unroll-factor=4}))
func.func @count_down(%from: index, %cell: memref<i32>, %x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  affine.for %i = %from to 2 {
    %old = affine.load %cell[] : memref<i32>
    %new = arith.addi %old, %x : i32
    affine.store %new, %cell[] : memref<i32>
  }
  return %square : i32
}
