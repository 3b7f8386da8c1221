"""IR and pipelines of earlier releases are carried forward to what today's mlir-opt reads."""

import pytest
from conftest import on_debians_mlir

from loopfuzz.reports import Candidate, update_syntax
from loopfuzz.tools import llvm_tool

ARGUMENTS = ("%x: f32, %n: i32, %i: index, %v: vector<4xf32>, %w: vector<2x4xf32>, "
             "%t: tensor<4xf32>, %q: tensor<2x2xf32>, %b: tensor<3x2x2xf32>, %k: tensor<2x2xi32>, "
             "%m: memref<4xf32>, %s: memref<4xf32, strided<[2], offset: ?>>")
PACK = "inner_dims_pos = [0] inner_tiles = [2] into"
MATRICES = "ins(%q, %q : tensor<2x2xf32>, tensor<2x2xf32>) outs(%q : tensor<2x2xf32>) -> " \
           "tensor<2x2xf32>"
# Each op as a release from 17 to 21 wrote it, and what today's MLIR prints of it.
OPS = {
    f"tensor.pack %t {PACK} %q : tensor<4xf32> -> tensor<2x2xf32>": "linalg.pack",
    f"tensor.unpack %q {PACK} %t : tensor<2x2xf32> -> tensor<4xf32>": "linalg.unpack",
    "arith.maxf %x, %x : f32": "arith.maximumf",
    "vector.reduction <minf>, %v : vector<4xf32> into f32": "<minnumf>",
    "vector.multi_reduction <maxf>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>": "<maxnumf>",
    "vector.outerproduct %v, %x, %v {kind = #vector.kind<maxf>} : vector<4xf32>, f32": "<maxnumf>",
    "memref.atomic_rmw minf %x, %m[%i] : (f32, memref<4xf32>) -> f32": "minimumf",
    '%r:2 = affine.parallel (%j) = (0) to (4) reduce ("maxf", "minf") -> (f32, f32) '
    "{ affine.yield %x, %x : f32, f32 }": '("maximumf", "minimumf")',
    "gpu.subgroup_reduce max %x : (f32) -> f32": "maxnumf",
    "gpu.subgroup_reduce min %n : (i32) -> i32": "minsi",
    "scf.forall (%j) in (4) {} {mapping = [#gpu.linear<x>]}": "#gpu.thread<linear_dim_0>",
    "bufferization.to_memref %t : memref<4xf32, strided<[2], offset: ?>>":
        "tensor<4xf32> to memref<4xf32, strided<[2], offset: ?>>",
    "bufferization.to_memref %t : tensor<4xf32> to memref<4xf32>": "to_buffer",
    "bufferization.to_tensor %s restrict : memref<4xf32, strided<[2], offset: ?>>":
        "to tensor<4xf32>",
    "memref.tensor_store %t, %m : memref<4xf32>": "materialize_in_destination",
    "tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<1x4xf32>": "output_shape [1, 4]",
    "memref.expand_shape %m [[0, 1]] : memref<4xf32> into memref<2x2xf32>": "output_shape [2, 2]",
    "vector.splat %x : vector<2x[4]xf32>": "f32 to vector<2x[4]xf32>",
    "vector.extract %w[1] : vector<2x4xf32>": "vector<4xf32> from",
    "vector.extract %w[1, 3] : vector<2x4xf32>": ": f32 from",
    "%e = vector.extractelement %v[%n : i32] : vector<4xf32>": "vector.extract %arg3[%0]",
    "%e = vector.insertelement %x, %v[%i : index] : vector<4xf32>": "%arg0, %arg3 [%arg2]",
    f"linalg.elemwise_binary {{fun = #linalg.binary_fn<mul>}} {MATRICES}": "elementwise_kind<mul>",
    f"linalg.elemwise_binary {MATRICES}": "elementwise_kind<add>",
    "linalg.elemwise_unary ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>":
        "elementwise_kind<exp>",
    f"linalg.matmul_transpose_a {MATRICES}": "[affine_map<(d0, d1, d2) -> (d2, d0)>",
    f"linalg.batch_matmul_transpose_b {MATRICES}".replace("%q", "%b").replace("<2x", "<3x2x"):
        "-> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>]",
    f"linalg.matmul_unsigned {MATRICES}".replace("%q", "%k").replace("f32", "i32"): "cast_unsigned",
    "tosa.int_div %k, %k : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>": "tosa.intdiv",
    '"tosa.reduce_prod"(%t) {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>': "reduce_product",
    "%c = arith.constant 1 : i8 %r = tosa.apply_scale %n, %n, %c "
    '{rounding_mode = "DOUBLE_ROUND"} : (i32, i32, i8) -> i32': "rounding_mode = DOUBLE_ROUND",
    '"tosa.const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>': "values = ",
    'emitc.call "abs"(%n) : (i32) -> i32': "call_opaque",
    "llvm.mlir.null : !llvm.ptr": "llvm.mlir.zero",
}


def candidate(ir, pipeline="cse"):
    return Candidate(ir, 1, "", pipeline, "")


def function(op):
    named = op if op.startswith(("%", "scf.", "memref.tensor_store")) else f"%r = {op}"
    return f"func.func @f({ARGUMENTS}) {{\n  {named}\n  return\n}}\n"


# Ops are carried forward to the syntax of 22, which these two dialects have left since.
@pytest.mark.parametrize("op", [
    pytest.param(op, marks=[on_debians_mlir] * ("linalg." in op or "tosa." in op)) for op in OPS
], ids=lambda op: op[:40])
def test_an_op(run, op):
    run(llvm_tool("mlir-opt"), input=function(op), expect=1)
    new = update_syntax(candidate(function(op)))
    printed = run(llvm_tool("mlir-opt"), "--mlir-print-local-scope", input=new.ir).stdout
    assert OPS[op] in printed and new.ir.count("\n") == 4
    assert update_syntax(candidate(printed)) == candidate(printed)


@pytest.mark.parametrize("old, new", [
    ("affine-loop-unroll{unroll-full unroll-factor=2}", "unroll-factor=-1"),
    ("affine-loop-unroll{unroll-full=true unroll-full-threshold=3}", "unroll-factor=-1"),
    ("affine-loop-unroll{unroll-full=false}", "unroll-factor=4"),
    ("convert-memref-to-llvm{use-opaque-pointers=1}", "finalize-memref-to-llvm"),
    ("math-legalize-to-f32", "math-extend-to-supported-types")])
def test_a_pipeline(run, old, new):
    pipeline = update_syntax(candidate("", old)).pipeline
    nested = f"func.func({pipeline})" if "affine" in old else pipeline
    assert new in run(llvm_tool("mlir-opt"), f"--pass-pipeline=builtin.module({nested})",
                      "--dump-pass-pipeline", input="").stderr
