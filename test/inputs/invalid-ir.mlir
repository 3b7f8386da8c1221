// pipeline: expand-realloc
func.func @shrink(%x: f32) -> f32 {
  %long = memref.alloc() : memref<6xf32>
  affine.store %x, %long[0] : memref<6xf32>
  %short = memref.realloc %long : memref<6xf32> to memref<3xf32>
  %v = affine.load %short[0] : memref<3xf32>
  return %v : f32
}
