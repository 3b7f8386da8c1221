// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in laneIdBuilderFn
// ON 22: open
// ON 23: open
// ON 24: open as crash: transform-interpreter leaves IR that crashes the verifier
// SIGNATURES: 2
// CAUSE: laneIdBuilderFn casts the lane id to a Value, but with a warp size of 1 it has folded to the attribute 0.
//
// transform-interpreter must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:566: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:566
//   #1 laneIdBuilderFn mlir/lib/Dialect/GPU/TransformOps/Utils.cpp:263
//   #2 rewriteOneForallCommonImpl mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:515
//   #3 transform::gpu::mapOneForallToThreadsImpl mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:856
//   #4 transform::gpu::mapNestedForallToThreadsImpl mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:882
//   #5 transform::gpu::mapNestedForallToThreadsImpl mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:881
//   #6 transform::MapNestedForallToThreads::applyToOne mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:930
//   #7 transform::detail::applyTransformToEach include/mlir/Dialect/Transform/Interfaces/TransformInterfaces.h:1523
//   #8 transform::TransformEachOpTrait::apply include/mlir/Dialect/Transform/Interfaces/TransformInterfaces.h:1594
//   #9 transform::detail::TransformOpInterfaceInterfaceTraits::Model::apply include/mlir/Dialect/Transform/Interfaces/TransformInterfaces.h.inc:623
//   #10 transform::TransformState::applyTransform
//   #11 applySequenceBlock
//   #12 transform::NamedSequenceOp::apply

module attributes {transform.with_named_sequence} {
  func.func @main(%arg0: index) {
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) {
      scf.forall (%arg13) in (2) {
      } {mapping = [#gpu.lane<linear_dim_0>]}
      gpu.terminator
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["gpu.launch"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.gpu.map_nested_forall_to_threads %0 block_dims = [1, 3, 1] warp_size = 1 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(transform-interpreter)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
