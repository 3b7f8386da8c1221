// pipeline: builtin.module(func.func(cse,scf-forall-to-for))
func.func @stamp(%tiles: tensor<6xf32>, %x: f32, %log: memref<6xf32>) -> tensor<6xf32> {
  %twice = arith.addf %x, %x : f32
  affine.for %i = 0 to 6 {
    affine.store %twice, %log[%i] : memref<6xf32>
  }
  %stamped = scf.forall (%i) in (6) shared_outs(%out = %tiles) -> tensor<6xf32> {
    %cell = tensor.from_elements %twice : tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %cell into %out[%i] [1] [1] : tensor<1xf32> into tensor<6xf32>
    }
  }
  return %stamped : tensor<6xf32>
}
