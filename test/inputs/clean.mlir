// pipeline: affine-loop-tile{tile-size=2}
func.func @scale(%grid: memref<3x5xi32>, %by: i32) {
  affine.for %r = 0 to 3 {
    affine.for %c = 0 to 5 {
      %v = affine.load %grid[%r, %c] : memref<3x5xi32>
      %w = arith.muli %v, %by : i32
      affine.store %w, %grid[%r, %c] : memref<3x5xi32>
    }
  }
  return
}
