"""Carries IR and pipelines of earlier releases forward, where the change is mechanical."""

import re
from dataclasses import replace

from loopfuzz.reports.candidate import Candidate
from loopfuzz.reports.syntax import STRING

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
_OPS = {op: f"{dialect}.{op}" for dialect, ops in _MOVED.items() for op in ops.split()} | {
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
}

_HANDLES = ": (!transform.any_op) -> !transform.any_op"
# What changed, a pattern and its replacement. They apply after the renaming, and add no lines.
_FORMS = [
    ("function constants", r"\barith\.constant(?= @)", "func.constant"),
    ("quoted predicates", r'\b(arith\.cmp[if]) "(\w+)"', r"\1 \2"),
    ("dim with a literal index", r"%([\w$.]++) = memref\.dim (%[\w$.#]++), (\d+)",
     r"%dim_index.\1 = arith.constant \3 : index %\1 = memref.dim \2, %dim_index.\1"),
    ("dim of a tensor", r"\bmemref\.dim(?= \S++ \S++ : tensor)", "tensor.dim"),
    ("bare affine maps", r"^([ \t]*+#\w++ = )(\([^\n/]*->[^\n/]*\))", r"\1affine_map<\2>"),
    ("type aliases", r"^([ \t]*+![\w.]++ = )type ", r"\1"),
    ("strided layouts", r"\boffset ?: ?([-?\d]++), ?strides ?: ?(\[[-?\d, ]*+\])",
     r"strided<\2, offset: \1>"),
    ("segment sizes", r"\boperand_segment_sizes = dense<\[([\d, ]*+)\]> : vector<\d+xi32>",
     r"operandSegmentSizes = array<i32: \1>"),
    ("segment sizes", r"\boperand_segment_sizes\b", "operandSegmentSizes"),
    ("GPU dimensions", r'"(gpu\.\w++)"\(\) \{dimension = "([xyz])"\} : \(\) -> \(?index\)?',
     r"\1 \2"),
    ("scf.reduce", r"\bscf\.reduce\((%[\w$.#]++)\) ++: (\S++) \{", r"scf.reduce(\1 : \2) {"),
    ("scf.reduce", r"(\bscf\.reduce\.return .*+\s++\}\s++)scf\.yield$", r"\1"),
    ("transform scripts",
     r"^transform\.sequence failures\(propagate\) \{(\s++)\^\w++(\(%\w++: )![\w.]++\):"
     r"((?:\n(?!\}|transform).*+)*)\n\}",
     r"module attributes {transform.with_named_sequence} {\1transform.named_sequence "
     r"@__transform_main\2!transform.any_op) {\3\ntransform.yield } }"),
    ("transform scripts", r"(\btransform\.structured\.match [^:\n]* in %\w++)$", rf"\1 {_HANDLES}"),
    ("transform scripts", r"(\bblockDim = \[\d++)\]", r"\1, 1]"),
    ("transform scripts", r"(\bblockDim = \[\d++, \d++)\]", r"\1, 1]"),
    ("transform scripts", r"(_to_threads %\w++) \{ ?blockDim = (\[[\d, ]++\]) ?\}$",
     rf"\1 block_dims = \2 {_HANDLES}"),
]

_PASSES = {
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
    "fusion-compute-tolerance": "compute-tolerance", "fusion-fast-mem-space": "fast-mem-space",
    "fusion-local-buf-threshold": "local-buf-threshold", "fusion-maximal": "maximal",
    "func": "func.func", "builtin.func": "func.func", "module": "builtin.module",
}

# A name where an op can stand. Comments and other strings match too, so that they are skipped.
_OP_NAME = (rf'//.*|"(?P<generic>[\w.]++)"(?=\()|{STRING}?'
            r'|(?:^[ \t]*+|(?<![\w$.])%[\w$.:]++ = |\{ )(?P<custom>[a-z][\w.]*+)(?! *+[=,}])')


def carry_forward(candidate: Candidate) -> Candidate:
    """The candidate in today's syntax, line for line; an equal one if there is nothing to do."""
    changes: dict[str, None] = {}

    def rename_op(match: re.Match[str]) -> str:
        old = match["generic"] or match["custom"] or ""
        # A generic op with no dialect is some test's own, except for the old function op.
        is_foreign = match["generic"] and "." not in old and old != "func"
        new = None if is_foreign else _OPS.get(old) or _OPS.get(old.removeprefix("std."))
        if not new:
            return match[0]
        changes[f"{old} to {new}"] = None
        before, _, after = match[0].rpartition(old)
        return before + new + after

    def rename_pass(match: re.Match[str]) -> str:
        old = match[0]
        if old not in _PASSES:
            return old
        changes[f"{old} to {_PASSES[old]}"] = None
        return _PASSES[old]

    ir = re.sub(_OP_NAME, rename_op, candidate.ir, flags=re.M)
    for change, pattern, replacement in _FORMS:
        ir, count = re.subn(pattern, replacement, ir, flags=re.M)
        changes.update({change: None} if count else {})
    pipeline = re.sub(r"(?<![\w.=-])(?!module=)[\w.-]++", rename_pass, candidate.pipeline)
    if not changes:
        return candidate
    note = f"carried forward from older syntax: {', '.join(changes)}"
    return replace(candidate, ir=ir, pipeline=pipeline, notes=(*candidate.notes, note))
