"""The forms of ops, types and attributes that changed in a way that a pattern can follow."""

import re
from collections.abc import Callable

# What changed, a pattern and its replacement.
Form = tuple[str, str, str | Callable[[re.Match[str]], str]]

_HANDLES = ": (!transform.any_op) -> !transform.any_op"
_VALUE = r"%[\w$.#-]++"
_INNER = r"<(?>(?:->|[^<>\n])*)>"
# Its group is the shape with the element type, which is all that the tensor has.
_MEMREF = rf"memref<((?>(?:[^,<>\n]|{_INNER})*))(?>(?:[^<>\n]|{_INNER})*)>"
# Its groups are the shape and the element type.
_VECTOR = r"vector<((?:\[?\d++\]?x)*)(\w++)>"
_END = r"(?=[ \t]*+(?:$|//|loc\(|\}))"


def _add_output_shape(match: re.Match[str]) -> str:
    return f"{match[1]} output_shape [{match[3][:-1].replace('x', ', ')}]{match[2]}"


def _add_extracted_type(match: re.Match[str]) -> str:
    start, position, vector, shape, element = match.groups()
    rest = shape.split("x", len(position.split(",")) if position else 0)[-1]
    return f"{start}{f'vector<{rest}{element}>' if rest else element} from {vector}"


def _access_element(match: re.Match[str]) -> str:
    result, verb, operands, position, position_type, vector, _, element = match.groups("")
    cast = ""
    if position_type not in ("", "index"):
        cast = f"%position.{result[1:]} = arith.index_cast {position} : {position_type} to index "
        position = f"%position.{result[1:]}"
    link = "from" if verb == "extract" else "into"
    return f"{cast}{result} = vector.{verb} {operands}[{position}] : {element} {link} {vector}"


def _transpose_matmul(match: re.Match[str]) -> str:
    batch = "b, " if match[2] else ""
    indices = ("k, m", "k, n", "m, n") if match[3] == "a" else ("m, k", "n, k", "m, n")
    maps = ", ".join(f"affine_map<({batch}m, n, k) -> ({batch}{pair})>" for pair in indices)
    return f"{match[1]} indexing_maps = [{maps}]"


# They apply after the renaming, and add no lines.
FORMS: list[Form] = [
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
    ("transform scripts", r"(\btransform\.structured\.match [^:\n]* in %\w++)$(?!\s*+:)",
     rf"\1 {_HANDLES}"),
    ("transform scripts", r"(\bblockDim = \[\d++)\]", r"\1, 1]"),
    ("transform scripts", r"(\bblockDim = \[\d++, \d++)\]", r"\1, 1]"),
    ("transform scripts", r"(_to_threads %\w++) \{ ?blockDim = (\[[\d, ]++\]) ?\}$",
     rf"\1 block_dims = \2 {_HANDLES}"),
    ("transform scripts", r"(\btile_using_for %[\w$.#]++) ?(?=\[)", r"\1 tile_sizes "),
    ("minf and maxf", r"(\bvector\.(?:kind|reduction|multi_reduction|scan) ?<|"
     r"\bgpu\.(?:all|subgroup)_reduce ++)(min|max)f\b", r"\1\2numf"),
    ("minf and maxf", r"(\batomic_rmw \"?)(min|max)f\b", r"\1\2imumf"),
    ("minf and maxf", r'\breduce ?\((?:"\w++",? ?)*"(?:min|max)f"[^)]*+\)',
     lambda match: re.sub(r'"(min|max)f"', r'"\1imumf"', match[0])),
    ("GPU reductions", r"(\bgpu\.(?:all|subgroup)_reduce ++(?:min|max))( [^:]*+: \(b?f)",
     r"\1numf\2"),
    ("GPU reductions", r"(\bgpu\.(?:all|subgroup)_reduce ++(?:min|max)) ", r"\1si "),
    ("GPU mappings", r"#gpu\.linear<([xyz])>",
     lambda match: f"#gpu.thread<linear_dim_{'xyz'.index(match[1])}>"),
    ("gpu.module_end", r'\bgpu\.module_end\b(?!")|"gpu\.module_end"\(\) : \(\) -> \(\)', ""),
    ("TOSA's enums", r'^.*\btosa\.\w++ .*$', lambda match: re.sub(
        r'\b((?:nan_|rounding_)?mode = )"([A-Z_]++)"', r"\1\2", match[0])),
    ("tosa.const", r'("tosa\.const"\(\) <?\{ ?value)\b', r"\1s"),
    ("emitc.call", r'\bemitc\.call(?= ")', "emitc.call_opaque"),
    ("mesh axes", r"\bmesh_axes\b", "grid_axes"),
    ("buffer casts", rf"(\bbufferization\.to_buffer [^:\n]*+: )({_MEMREF}){_END}",
     r"\1tensor<\3> to \2"),
    ("buffer casts", rf"(\bbufferization\.to_tensor [^:\n]*+: {_MEMREF}){_END}",
     r"\1 to tensor<\2>"),
    ("memref.tensor_store", rf"\bmemref\.tensor_store ({_VALUE}), ({_VALUE}) : ({_MEMREF})",
     r"bufferization.materialize_in_destination \1 in writable \2 : (tensor<\4>, \3) -> ()"),
    ("expand_shape",
     rf"(\.expand_shape {_VALUE} ?\[[][\d, ]*+)(\s*+:[^%]*? into \w++<((?:\d++x)*))(?!\?|\d)",
     _add_output_shape),
    ("vector.splat", rf"\bvector\.splat ({_VALUE}) : ({_VECTOR})",
     r"vector.broadcast \1 : \4 to \2"),
    ("vector.extract", rf"(\bvector\.extract {_VALUE}\[([^]]*+)\] : )({_VECTOR}){_END}",
     _add_extracted_type),
    ("vector elements", rf"({_VALUE}) = vector\.(extract|insert)element ([^[\n]*+)"
     rf"\[(?:({_VALUE}) ?: ?(\w++))?\] : ({_VECTOR})", _access_element),
    ("linalg.elemwise", r"\blinalg\.elemwise_(?:un|bin)ary \{ ?fun = #linalg\.\w++(<\w++>) ?\}",
     r"linalg.elementwise kind=#linalg.elementwise_kind\1"),
    ("linalg.elemwise", r"\blinalg\.elemwise_unary(?=\s++ins)",
     "linalg.elementwise kind=#linalg.elementwise_kind<exp>"),
    ("linalg.elemwise", r"\blinalg\.elemwise_binary(?=\s++ins)",
     "linalg.elementwise kind=#linalg.elementwise_kind<add>"),
    ("matmul variants", r"\blinalg\.matmul_unsigned(?=\s++ins)",
     "linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}"),
    ("matmul variants", r'\b(linalg\.(batch_)?matmul)_transpose_([ab])\b(?!")', _transpose_matmul),
]

_ON = r"(?:=(?:1|true))?(?=[ }])"
OPTION_FORMS: list[Form] = [
    # The last value counts, as unroll-full did over any factor.
    ("unroll-full", rf"(\baffine-loop-unroll\{{[^}}]*?)\bunroll-full{_ON}([^}}]*+)",
     r"\1\2 unroll-factor=-1"),
    ("unroll-full", r"\bunroll-full=(?:0|false)\b", ""),
    ("opaque pointers", rf"\buse-opaque-pointers{_ON}", ""),
]
