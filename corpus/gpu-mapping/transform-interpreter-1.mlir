module attributes {transform.with_named_sequence} {
  func.func @main(%arg0: memref<1x5xi32>, %arg1: memref<7x1x4xi32>, %arg2: index) {
    %c8_i32 = arith.constant 8 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %c1, %arg13 = %c1, %arg14 = %c1) {
      %c3 = arith.constant 3 : index
      scf.forall (%arg15, %arg16) in (3, 3) {
        memref.store %c8_i32, %arg1[%arg15, %c0, %arg16] : memref<7x1x4xi32>
      } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
      gpu.terminator
    }
    %0 = affine.load %arg1[symbol(%arg2), 0, 3] : memref<7x1x4xi32>
    affine.store %0, %arg0[0, 0] : memref<1x5xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["gpu.launch"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.gpu.map_nested_forall_to_threads %0 block_dims = [3, 3, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(transform-interpreter{disable-expensive-checks=true})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
