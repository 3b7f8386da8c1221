// pipeline: builtin.module(func.func(cse,int-range-optimizations))
func.func @stamp(%n: index, %x: f32, %log: memref<6xf32>, %divides: i1) {
  %twice = arith.addf %x, %x : f32
  affine.for %i = 0 to 6 {
    affine.store %twice, %log[%i] : memref<6xf32>
  }
  %none = arith.constant 0 : index
  scf.if %divides {
    %share = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%n, %none]
    memref.store %twice, %log[%share] : memref<6xf32>
  }
  return
}
