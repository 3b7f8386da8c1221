// RUN: loopfuzz repro %s
// OPEN: crash: basis must be nonnegative in commonLinearIdBuilderFn
// OPEN: crash: basis must be nonnegative in checkMappingSpec
// OPEN: crash: sizes must be nonnegative in commonLinearIdBuilderFn
// ON 22: open
// ON 23: open as crash: basis must be positive in commonLinearIdBuilderFn
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: The GPU mapping ops pass a forall's trip counts unchecked to computeProduct and computeStrides, which assert on 0 or on a negative one.
//
// transform-interpreter must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Utils/IndexingUtils.cpp:86: Assertion `llvm::all_of(basis, [](int64_t s) { return s > 0; }) && "basis must be nonnegative"' failed.
//   #0 computeProduct mlir/lib/Dialect/Utils/IndexingUtils.cpp:85
//   #1 commonLinearIdBuilderFn mlir/lib/Dialect/GPU/TransformOps/Utils.cpp:177
//   #2 rewriteOneForallCommonImpl mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:515
//   #3 transform::gpu::mapForallToBlocksImpl mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:616
//   #4 transform::MapForallToBlocks::applyToOne mlir/lib/Dialect/GPU/TransformOps/GPUTransformOps.cpp:719
//   #5 transform::detail::applyTransformToEach include/mlir/Dialect/Transform/Interfaces/TransformInterfaces.h:1523
//   #6 transform::TransformEachOpTrait::apply include/mlir/Dialect/Transform/Interfaces/TransformInterfaces.h:1594
//   #7 transform::detail::TransformOpInterfaceInterfaceTraits::Model::apply include/mlir/Dialect/Transform/Interfaces/TransformInterfaces.h.inc:623
//   #8 transform::TransformState::applyTransform
//   #9 applySequenceBlock
//   #10 transform::NamedSequenceOp::apply
//   #11 transform::detail::TransformOpInterfaceInterfaceTraits::Model::apply include/mlir/Dialect/Transform/Interfaces/TransformInterfaces.h.inc:623
//   #12 transform::TransformState::applyTransform

module attributes {transform.with_named_sequence} {
  func.func @main() {
    scf.forall (%arg0) in (0) {
    } {mapping = [#gpu.block<linear_dim_0>]}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch grid_dims = [1, 1, 1] : (!transform.any_op) -> !transform.any_op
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
