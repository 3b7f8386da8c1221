"""The names that ops, passes and options had in earlier releases, and have today."""

# Ops of the old `std` dialect that kept their name, by the dialect that took them.
_MOVED = {
    "arith": "addf addi bitcast cmpf cmpi constant divf fpext fptosi fptoui index_cast mulf muli "
             "negf remf select sitofp subf subi trunci uitofp",
    "memref": "alloc alloca assume_alignment atomic_rmw dealloc dim dma_start dma_wait load "
              "prefetch store subview view",
    "cf": "assert br cond_br switch",
    "func": "call call_indirect",
    "math": "absf copysign cos exp log rsqrt sin sqrt tanh",
}
_MESH_OPS = ("all_gather all_reduce all_slice all_to_all broadcast gather process_linear_index "
             "process_multi_index recv reduce reduce_scatter scatter send shard sharding shift")
OPS = {op: f"{dialect}.{op}" for dialect, ops in _MOVED.items() for op in ops.split()} | {
    "func": "func.func", "builtin.func": "func.func", "std.return": "func.return",
    "and": "arith.andi", "or": "arith.ori", "xor": "arith.xori", "shift_left": "arith.shli",
    "divi_signed": "arith.divsi", "divi_unsigned": "arith.divui", "remi_signed": "arith.remsi",
    "remi_unsigned": "arith.remui", "shift_right_signed": "arith.shrsi", "sexti": "arith.extsi",
    "shift_right_unsigned": "arith.shrui", "zexti": "arith.extui", "fpext": "arith.extf",
    "fptrunc": "arith.truncf", "memref_cast": "memref.cast", "tensor_cast": "tensor.cast",
    "extract_element": "tensor.extract", "global_memref": "memref.global",
    "get_global_memref": "memref.get_global", "math.abs": "math.absf",
    "arith.maxf": "arith.maximumf", "arith.minf": "arith.minimumf",
    "affine.terminator": "affine.yield", "loop.for": "scf.for", "loop.if": "scf.if",
    "loop.parallel": "scf.parallel", "loop.yield": "scf.yield", "scf.foreach_thread": "scf.forall",
    "scf.foreach_thread.perform_concurrently": "scf.forall.in_parallel",
    "bufferization.to_memref": "bufferization.to_buffer",
    "transform.gpu.map_foreach_to_blocks": "transform.gpu.map_forall_to_blocks",
    "transform.gpu.map_nested_foreach_to_threads": "transform.gpu.map_nested_forall_to_threads",
    "tensor.pack": "linalg.pack", "tensor.unpack": "linalg.unpack",
    "llvm.mlir.null": "llvm.mlir.zero", "sparse_tensor.insert": "tensor.insert",
    "sparse_tensor.sort_coo": "sparse_tensor.sort", "tosa.div": "tosa.intdiv",
    "tosa.int_div": "tosa.intdiv", "tosa.reduce_prod": "tosa.reduce_product",
    "tosa.variable.read": "tosa.variable_read", "tosa.variable.write": "tosa.variable_write",
    "mesh.mesh": "shard.grid", "mesh.mesh_shape": "shard.grid_shape",
    "transform.structured.masked_vectorize": "transform.structured.vectorize",
    "transform.structured.tile": "transform.structured.tile_using_for",
    "transform.structured.tile_to_scf_for": "transform.structured.tile_using_for",
    "transform.structured.tile_to_forall_op": "transform.structured.tile_using_forall",
    "transform.structured.tile_reduction_using_scf":
        "transform.structured.tile_reduction_using_for",
} | {f"mesh.{op}": f"shard.{op}" for op in _MESH_OPS.split()}

PASSES = {
    "convert-scf-to-std": "convert-scf-to-cf", "convert-loop-to-std": "convert-scf-to-cf",
    "convert-std-to-llvm": "convert-func-to-llvm", "std-expand": "memref-expand",
    "convert-memref-to-llvm": "finalize-memref-to-llvm", "memref-dataflow-opt": "affine-scalrep",
    "simplify-affine-structures": "affine-simplify-structures",
    "loop-coalescing": "affine-loop-coalescing", "fold-memref-subview-ops": "fold-memref-alias-ops",
    "for-loop-canonicalization": "scf-for-loop-canonicalization",
    "for-loop-peeling": "scf-for-loop-peeling",
    "for-loop-range-folding": "scf-for-loop-range-folding",
    "for-loop-specialization": "scf-for-loop-specialization",
    "parallel-loop-fusion": "scf-parallel-loop-fusion",
    "parallel-loop-specialization": "scf-parallel-loop-specialization",
    "parallel-loop-tiling": "scf-parallel-loop-tiling",
    "test-gpu-greedy-parallel-loop-mapping": "gpu-map-parallel-loops",
    "test-transform-dialect-interpreter": "transform-interpreter",
    "linalg-named-op-conversion": "simplify-depthwise-conv", "mesh-spmdization": "shard-partition",
    "math-legalize-to-f32": "math-extend-to-supported-types", "test-expand-math": "math-expand-ops",
    "openacc-legalize-data": "openacc-legalize-data-values", "sparse-compiler": "sparsifier",
    "post-sparsification-rewrite": "lower-sparse-ops-to-foreach",
}
# The other words of a pipeline: options, and the ops that passes are nested in.
PIPELINE_WORDS = {
    "allow-return-allocs": "allow-return-allocs-from-loops", "num_threads": "num-threads",
    "fusion-compute-tolerance": "compute-tolerance", "fusion-fast-mem-space": "fast-mem-space",
    "fusion-local-buf-threshold": "local-buf-threshold", "fusion-maximal": "maximal",
    "func": "func.func", "builtin.func": "func.func", "module": "builtin.module",
}
