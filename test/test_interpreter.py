"""What each op means to the interpreter, and what a pass may assume."""

import operator
import random
import re

import pytest
from rewrites import GRID, LAUNCH, ROW, TILED, compare_all, computes, function, on_row, outcome


def global_row(visibility):
    return f'memref.global "{visibility}" @g : {ROW} = dense<9>'


def reverses(barrier):
    space = "memref<4xi32, #gpu.address_space<workgroup>>"
    return on_row(f"""{LAUNCH.format("%c1", "%c4")} workgroup(%w : {space}) {{
        scf.for %i = %c0 to %c3 step %c1 {{
          %v = memref.load %a[%tx] : {ROW}
          memref.store %v, %w[%tx] : {space}
          {barrier}
          %other = arith.subi %c3, %tx : index
          %u = memref.load %w[%other] : {space}
          memref.store %u, %a[%tx] : {ROW}
          gpu.barrier
        }}
        gpu.terminator }}""")


def reduces(kind, op):
    return function(f"(%a: memref<4x{kind}>, %x: {kind}) -> {kind}", f"""
        %r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init(%x) -> {kind} {{
          %v = memref.load %a[%i] : memref<4x{kind}>
          scf.reduce(%v : {kind}) {{
          ^bb0(%p: {kind}, %q: {kind}):
            %s = {op} : {kind}
            scf.reduce.return %s : {kind} }} }}
        return %r : {kind}""")


def stores_through(strides):
    view = "memref<2x2xi32, strided<[?, ?]>>"
    return on_row(f"""
        %v = memref.reinterpret_cast %a to offset: [0], sizes: [2, 2], strides: [{strides}]
            : {ROW} to {view}
        memref.store %x, %v[<<%c0, %c0|%c1, %c1>>] : {view}""")


def multi_reduces(dims, shape):
    source, result = f"vector<{shape}xi32>", "vector<2xi32>"
    return function(f"(%v: {source}, %start: {result}) -> {result}", f"""
        %r = vector.multi_reduction <add>, %v, %start [{dims}] : {source} to {result}
        %flat = vector.shape_cast %v : {source} to {result}
        return <<%r|%flat>> : {result}""")


def loads_masked(shape):
    mask, lanes = f"vector<{shape}xi1>", f"vector<{shape}xi32>"
    return function(f"(%a: {GRID}, %m: {mask}, %v: {lanes}) -> {lanes}", f"""
        %r = vector.maskedload %a[<<%c0|%c1>>, %c0], %m, %v : {GRID}, {mask}, {lanes} into {lanes}
        return %r : {lanes}""")


def launches_with(operands, place="0"):
    """Inside a region, where MLIR does not verify a launch against its kernel."""
    kernel = f"""gpu.module @m {{ gpu.func @k(%a: {ROW}, %x: i32) kernel {{
        affine.store %x, %a[{place}] : {ROW}
        gpu.return }} }}"""
    host = function(f"(%a: {ROW}, %g: {GRID}, %x: i32)", f"""affine.for %i = 0 to 1 {{
        gpu.launch_func @m::@k blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
            args({operands}) }}
        <<|%unused = arith.addi %x, %x : i32>>""", kernel)
    return f"module attributes {{gpu.container_module}} {{ {host} }}"


def transfers(first, second):
    return on_row(f"""
        %t = memref.alloc() : memref<1xi32>
        %fast = memref.alloc() : memref<4xi32, 1>
        affine.dma_start %a[0], %fast[0], %t[0], %c4 : {ROW}, memref<4xi32, 1>, memref<1xi32>
        {first}
        %v = affine.load %fast[2] : memref<4xi32, 1>
        {second}
        affine.store %v, %b[0] : {ROW}""")


WAIT = "affine.dma_wait %t[0], %c4 : memref<1xi32>"
COUNTING = f"%m = memref.get_global @g : {GRID}"
TABLE = f'memref.global "private" constant @g : {GRID} = dense<[[1, 2, 3], [4, 5, 6]]>'


def reads(result, body, value):
    """Like `computes`, where %m holds 1 to 6 in two rows."""
    expected, text = computes(result, f"{COUNTING}\n{body}", value)
    return expected, TABLE + text


ROWS = {
    "poison may become anything": ("refines", function("(%x: i32) -> i32", """
        %p = ub.poison : i32
        return <<%p|%x>> : i32""")),
    "a value may not become poison": ("poison-value", function("(%x: i32) -> i32", """
        %p = ub.poison : i32
        return <<%x|%p>> : i32""")),
    "a negative stride proves nothing": ("undefined", function(
        "(%m: memref<3xi32, strided<[-1], offset: 2>>, %x: i32)",
        "memref.store %x, %m[<<%c1|%c0>>] : memref<3xi32, strided<[-1], offset: 2>>")),
    "a stride of zero proves nothing": ("undefined", stores_through("%c0, %c1")),
    "a step of zero in a subview proves nothing": ("undefined", on_row(f"""
        %v = memref.subview %a[0] [2] [%c0] : {ROW} to memref<2xi32, strided<[?]>>
        memref.store <<%zero|%one>>, %v[%c1] : memref<2xi32, strided<[?]>>""")),
    "rows that overlap prove nothing": ("undefined", stores_through("%c1, %c1")),
    "rows that lie apart count": ("wrong-value", stores_through("%c2, %c1")),
    "columns that lie apart count": ("wrong-value", stores_through("%c1, %c2")),
    "a new overflow flag": ("poison-value", function("(%x: i8) -> i8", """
        %r = arith.muli %x, %x <<|overflow<nsw> >> : i8
        return %r : i8""")),
    "a new exact flag": ("poison-value", function("(%x: index) -> index", """
        %r = arith.divsi %x, %c2 <<|exact>> : index
        return %r : index""")),
    "a new division by zero": ("division-by-zero", on_row("<<|%q = arith.divui %x, %x : i32>>")),
    "a speculated floordiv": ("division-by-zero", on_row(
        "<<|%q = affine.apply affine_map<()[s] -> (7 floordiv s)>()[%n]>>")),
    "a lowered invalid floordiv": ("refines", on_row(
        "%q = <<affine.apply affine_map<()[s] -> (4 floordiv s)>()[%n]"
        "|arith.divsi %c4, %n : index>>")),
    "the sign of a NaN": ("refines", function("() -> f32", """
        %r = arith.constant <<0x7FC00000|0xFFC00001>> : f32
        return %r : f32""")),
    "the sign of a zero": ("wrong-value", function("() -> f32", """
        %r = arith.constant <<0.0|-0.0>> : f32
        return %r : f32""")),
    **{f"a reciprocal {name}": (expected, function("(%x: f32) -> f32", f"""
        %d = arith.constant <<3.0|0.33333334>> : f32
        %r = arith.<<divf|mulf>> %x, %d {flags} : f32
        return %r : f32"""))
       for name, flags, expected in [("allowed", "fastmath<arcp>", "refines"),
                                     ("unasked", "", "wrong-value")]},
    "half precision rounds": computes("f16", """
        %p = arith.constant 2048.0 : f16
        %q = arith.constant 3.0 : f16
        %r = arith.addf %p, %q : f16""", "2052.0"),
    "bitcast": computes("i16", """
        %p = arith.constant -1.5 : bf16
        %r = arith.bitcast %p : bf16 to i16""", "0xBFC0"),
    "affine rounding": computes("index", """
        %r = affine.apply affine_map<(d) -> (((d - 9) floordiv 2) * 100
            + ((d - 9) ceildiv 2) * 10 + (d - 9) mod 3)>(%c2)""", "-428"),
    "affine overflow": ("undefined", function("() -> index", """
        %r = affine.apply affine_map<(d) -> (d * 4611686018427387904)>(%c4)
        return <<%r|%c1>> : index""")),
    "delinearize and back": ("refines", function("(%n: index) -> index", """
        %d:2 = affine.delinearize_index %n into (3) : index, index
        %r = affine.linearize_index disjoint [%d#0, %d#1] by (3) : index
        return <<%n|%r>> : index""")),
    "a false disjoint": ("poison-value", function("(%n: index) -> index", """
        %r = affine.linearize_index <<|disjoint>> [%c1, %n] by (3) : index
        return %r : index""")),
    "carried values trade places": computes("index", """
        %r, %s = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %c1, %q = %c4)
            -> (index, index) { scf.yield %q, %p : index, index }""", "4"),
    "an unsigned loop": computes("index", """
        %from = arith.constant 120 : i8
        %to = arith.constant -126 : i8
        %by = arith.constant 3 : i8
        %r = scf.for unsigned %i = %from to %to step %by iter_args(%p = %c0) -> index : i8 {
          %q = arith.addi %p, %c1 : index
          scf.yield %q : index }""", "4"),
    "a store hoisted from an empty loop": ("wrong-value", on_row(f"""
        <<affine.for %i = 0 to %n {{|>> affine.store %x, %a[0] : {ROW} <<}}|>>""")),
    "a value near a constant": ("wrong-value", function("(%n: index) -> i1", """
        %k = arith.constant 70001 : index
        %r = arith.cmpi <<slt|sle>>, %n, %k : index
        return %r : i1""")),
    "a zero step": ("non-positive-step", on_row("scf.for %i = %c0 to %c4 step <<%c1|%c0>> {}")),
    "a loop that no longer ends": ("endless", on_row("""
        cf.br ^head(%c0 : index)
      ^head(%i: index):
        %next = arith.addi %i, <<%c1|%c0>> : index
        %go = arith.cmpi slt, %next, %c4 : index
        cf.cond_br %go, ^head(%next : index), ^end
      ^end:""")),
    "an endless input": ("unchecked", function("()", "cf.br ^spin\n^spin: cf.br ^spin\n^end:")),
    "endless recursion": ("unchecked", function("()", "func.call @f() : () -> ()")),
    "an enormous buffer": ("unchecked", function("(%a: memref<4000000000x4000000000xi8>)", "")),
    "a branch on poison": ("poison-use", on_row("%p = ub.poison : i1\n<<|scf.if %p {}>>")),
    "one element too far": ("out-of-bounds", on_row(
        f"%v = memref.load %a[<<%c3|%c4>>] : {ROW}")),
    "a lost initialisation": ("uninitialised-value", on_row(f"""
        %t = memref.alloca() : {ROW}
        <<memref.copy %a, %t : {ROW} to {ROW}|>>
        memref.copy %t, %b : {ROW} to {ROW}""")),
    "an early free": ("use-after-free", on_row(f"""
        %t = memref.alloc() : {ROW}
        <<|memref.dealloc %t : {ROW} >>
        memref.copy %a, %t : {ROW} to {ROW}""")),
    "a leak": ("refines", on_row(f"%t = memref.alloc() : {ROW}\n<<memref.dealloc %t : {ROW}|>>")),
    "a stack buffer outside its scope": ("use-after-free", on_row(f"""
        %t = memref.alloca_scope -> {ROW} {{
          %s = memref.<<alloc|alloca>>() : {ROW}
          memref.alloca_scope.return %s : {ROW} }}
        memref.copy %a, %t : {ROW} to {ROW}""")),
    **{f"a store to a {visibility} global": (expected, on_row(f"""
        %g = memref.get_global @g : {ROW}
        <<memref.store %x, %g[%c0] : {ROW}|>>""", global_row(visibility)))
       for visibility, expected in [("public", "wrong-value"), ("private", "refines")]},
    "a lost external call": ("wrong-calls", on_row(
        "<<func.call @out(%x) : (i32) -> ()|>>", "func.func private @out(i32)")),
    "a load moved over an external call": ("wrong-value", function(f"(%a: {ROW}) -> i32", f"""
        %old = memref.load %a[%c0] : {ROW}
        func.call @out(%a) : ({ROW}) -> ()
        %new = memref.load %a[%c0] : {ROW}
        return <<%new|%old>> : i32""", f"func.func private @out({ROW})")),
    "an emptied private function": ("partly-compared", on_row("", f"""
        func.func private @g(%a: {ROW}, %x: i32) {{
          <<affine.store %x, %a[0] : {ROW}|>>
          return }}""")),
    "a changed signature": ("unchecked", function("(%x: <<i32|i64>>)", "")),
    **{f"a {name} normalised buffer": (expected, function(
        f"(%a: <<{TILED}|{GRID} >>, %x: i32)",
        f"affine.store %x, %a[<<4|{index}>>] : <<{TILED}|{GRID} >>"))
       for name, index, expected in [("rightly", "1, 1", "refines"),
                                     ("wrongly", "0, 1", "wrong-value")]},
    "a rank-reducing subview": reads("i32", f"""
        %s = memref.subview %m[0, %c2] [2, 1] [1, 1]
            : {GRID} to memref<2xi32, strided<[3], offset: ?>>
        %r = memref.load %s[%c1] : memref<2xi32, strided<[3], offset: ?>>""", "6"),
    "a transpose": reads("i32", f"""
        %s = memref.transpose %m (i, j) -> (j, i) : {GRID} to memref<3x2xi32, strided<[1, 3]>>
        %r = memref.load %s[%c2, %c0] : memref<3x2xi32, strided<[1, 3]>>""", "3"),
    "collapse and expand": reads("i32", f"""
        %s = memref.collapse_shape %m [[0, 1]] : {GRID} into memref<6xi32>
        %t = memref.expand_shape %s [[0, 1]] output_shape [3, 2]
            : memref<6xi32> into memref<3x2xi32>
        %r = memref.load %t[%c2, %c0] : memref<3x2xi32>""", "5"),
    "metadata": reads("i32", f"""
        %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
            : {GRID} -> memref<i32>, index, index, index, index, index
        %s = memref.reinterpret_cast %base to offset: [%strides#0], sizes: [], strides: []
            : memref<i32> to memref<i32, strided<[], offset: ?>>
        %r = memref.load %s[] : memref<i32, strided<[], offset: ?>>""", "4"),
    "bytes": computes("i8", """
        %bytes = memref.alloc() : memref<8xi8>
        %s = memref.view %bytes[%c4][] : memref<8xi8> to memref<2xi16>
        %v = arith.constant 0x0705 : i16
        memref.store %v, %s[%c0] : memref<2xi16>
        %five = arith.constant 5 : index
        %r = memref.load %bytes[%five] : memref<8xi8>""", "7"),
    **{f"an invalid subview that is {name}": (expected, on_row(f"""
        %s = memref.subview %a[<<%c0|%c3>>] [2] [1]
            : {ROW} to memref<2xi32, strided<[1], offset: ?>>
        {use}"""))
       for name, use, expected in [
           ("idle", "", "refines"),
           ("used", "memref.load %s[%c0] : memref<2xi32, strided<[1], offset: ?>>", "poison-use")]},
    "distinct objects": ("wrong-value", on_row(f"""
        %p, %q = memref.distinct_objects %a, %b : {ROW}, {ROW}
        memref.store %x, <<%p|%q>>[%c0] : {ROW}""")),
    **{name: (expected, function(f"(%a: {ROW}) -> index", f"""
        %p = memref.extract_aligned_pointer_as_index %a : {ROW} -> index
        return {results} : index"""))
       for name, results, expected in [
           ("an address may be anything", "<<%p|%c1>>", "refines"),
           ("a value may not become an address", "<<%c1|%p>>", "unspecified-value")]},
    "the wrong dynamic size": ("wrong-value", function("(%a: memref<?x?xi32>) -> index", """
        %r = memref.dim %a, <<%c0|%c1>> : memref<?x?xi32>
        return %r : index""")),
    "a DMA": ("refines", transfers(WAIT, "")),
    "a late DMA wait": ("dma-race", transfers(f"<<{WAIT}|>>", f"<<|{WAIT} >>")),
    **{f"a parallel {name}": (expected, on_row(f"""
        affine.<<for %i = 0 to 3|parallel (%i) = (0) to (3)>> {{
          %v = affine.load %a[%i + 1] : {ROW}
          affine.store %v, {target}[%i] : {ROW} }}"""))
       for name, target, expected in [("copy", "%b", "refines"), ("shift", "%a", "race")]},
    "a commuted reduction": ("refines", reduces("f32", "arith.addf <<%p, %q|%q, %p>>")),
    "another reduction": ("wrong-value", reduces("i32", "arith.<<addi|muli>> %p, %q")),
    "no true reduction": ("undefined", reduces("i32", "arith.<<subi|muli>> %p, %q")),
    **{f"parallel atomic {kind}": (expected, on_row(f"""
        affine.<<for %i = 0 to 4|parallel (%i) = (0) to (4)>> {{
          %v = affine.load %a[%i] : {ROW}
          %old = memref.atomic_rmw {kind} %v, %b[%c0] : (i32, {ROW}) -> i32 }}"""))
       for kind, expected in [("addi", "refines"), ("assign", "order-dependent")]},
    "shared outputs": computes("tensor<4xindex>", """
        %empty = tensor.empty() : tensor<4xindex>
        %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %empty) -> tensor<4xindex> {
          %part = tensor.from_elements %i, %c3 : tensor<2xindex>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %part into %o[%i] [2] [1]
                : tensor<2xindex> into tensor<4xindex> } }""", "dense<[0, 3, 2, 3]>"),
    "a masked, permuted, padded read": reads("vector<2x2xi32>", f"""
        %mask = vector.constant_mask [1, 2] : vector<2x2xi1>
        %r = vector.transfer_read %m[%c0, %c1], %zero, %mask
            {{permutation_map = affine_map<(i, j) -> (j, i)>}}
            : {GRID}, vector<2x2xi32>""", "dense<[[2, 0], [3, 0]]>"),
    "a padded read and its sum": reads("i32", f"""
        %v = vector.transfer_read %m[%c1, %c1], %one : {GRID}, vector<4xi32>
        %r = vector.reduction <add>, %v : vector<4xi32> into i32""", "13"),
    "a false in_bounds": ("out-of-bounds", on_row(f"""
        %v = vector.broadcast %x : i32 to vector<4xi32>
        vector.transfer_write %v, %a[%c1] {{in_bounds = [<<false|true>>]}}
            : vector<4xi32>, {ROW}""")),
    "moving lanes": reads("vector<2xi32>", f"""
        %v = vector.load %m[%c0, %c0] : {GRID}, vector<2x3xi32>
        %t = vector.transpose %v, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
        %u = vector.insert %zero, %t[2, 0] : i32 into vector<3x2xi32>
        %r = vector.extract %u[2] : vector<2xi32> from vector<3x2xi32>""", "dense<[0, 6]>"),
    "a spare barrier": ("refines", reverses("gpu.barrier <<gpu.barrier|>>")),
    "a lost barrier": ("race", reverses("<<gpu.barrier|>>")),
    "a divergent barrier": ("divergent-barrier", reverses("""
        gpu.barrier
        %first = arith.cmpi eq, %tx, <<%tx|%c0>> : index
        scf.if %first { gpu.barrier }""")),
    "an empty launch": ("empty-launch", on_row(
        f"<<|{LAUNCH.format('%n', '%c1')} {{ gpu.terminator }}>>")),
    "a reduction over threads": computes("i32", f"""
        %t = memref.alloc() : {ROW}
        {LAUNCH.format("%c1", "%c4")} {{
          %v = arith.index_cast %tx : index to i32
          %sum = gpu.all_reduce add %v uniform {{}} : (i32) -> i32
          memref.store %sum, %t[%tx] : {ROW}
          gpu.terminator }}
        %r = memref.load %t[%c2] : {ROW}""", "6"),
    "a reduction that loses its accumulator": ("wrong-value", multi_reduces("1", "2x1")),
    "a reduction of no dimension": ("undefined", multi_reduces("", "2")),
    "a new reduction of no dimension": ("unchecked", function(
        "(%v: vector<2xi32>) -> vector<2xi32>", """
        <<|%r = vector.multi_reduction <add>, %v, %v [] : vector<2xi32> to vector<2xi32> >>
        return <<%v|%r>> : vector<2xi32>""")),
    "a masked load of another row": ("wrong-value", loads_masked("2")),
    "a masked load of two dimensions": ("undefined", loads_masked("1x2")),
    "a launch with its kernel's operands": ("wrong-value", launches_with(
        f"%a : {ROW}, %x : i32", "<<0|1>>")),
    "a launch with another type": ("unchecked", launches_with(f"%g : {GRID}, %x : i32")),
    "a launch with too few operands": ("unchecked", launches_with(f"%a : {ROW}")),
    "a launch with too many operands": ("unchecked", launches_with(
        f"%a : {ROW}, %x : i32, %x : i32")),
    "an integer of 128 bits": ("unchecked", on_row("%w = arith.extsi %x : i32 to i128")),
}


@pytest.fixture(name="verdicts", scope="module")
def verdicts_fixture(run, tmp_path_factory):
    texts = [text for _, text in ROWS.values()]
    return dict(zip(ROWS, compare_all(run, tmp_path_factory.mktemp("rows"), texts), strict=True))


@pytest.mark.parametrize("name", ROWS)
def test_row(verdicts, name):
    assert outcome(verdicts[name]) == ROWS[name][0], verdicts[name]["detail"]


def test_details_give_the_evidence(verdicts):
    hoisted = verdicts["a store hoisted from an empty loop"]["detail"]
    assert re.search(r"argument 0\[0\] should be -?\d+, but is -?\d+", hoisted)
    assert "argument 2: index = 0" in hoisted
    assert "accesses [4] of a memref with sizes [4]" in verdicts["one element too far"]["detail"]
    race = verdicts["a parallel shift"]["detail"]
    assert "'affine.store'" in race and "'affine.load'" in race


def test_an_unknown_op_is_named_even_if_it_never_runs(run, tmp_path):
    text = on_row("affine.for %i = 0 to 0 { <<|%u = llvm.mlir.undef : i32>> }")
    [verdict] = compare_all(run, tmp_path, [text])
    assert verdict["result"] == "unchecked" and "llvm.mlir.undef" in verdict["detail"]


def test_a_long_function_is_compared(run, tmp_path):
    chain = "\n".join(f"%v{i + 1} = arith.addi %v{i}, %one : i32" for i in range(30000))
    text = function("(%v0: i32) -> i32", f"{chain}\nreturn <<%v30000|%v29999>> : i32")
    assert outcome(compare_all(run, tmp_path, [text], "--quick")[0]) == "wrong-value"


def test_invalid_ir_is_an_error(run, tmp_path):
    (tmp_path / "bad.mlir").write_text("func.func @f() { nonsense }")
    assert "bad.mlir" in run("loopfuzz-case", "compare", tmp_path / "bad.mlir", expect=2).stderr


def truncating_division(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


SIGNED = {"addi": operator.add, "subi": operator.sub, "muli": operator.mul, "andi": operator.and_,
          "ori": operator.or_, "xori": operator.xor, "maxsi": max, "minsi": min,
          "divsi": truncating_division, "floordivsi": operator.floordiv,
          "ceildivsi": lambda a, b: -(-a // b), "shrsi": operator.rshift,
          "remsi": lambda a, b: a - b * truncating_division(a, b)}
UNSIGNED = {"divui": operator.floordiv, "remui": operator.mod, "maxui": max, "minui": min,
            "ceildivui": lambda a, b: -(-a // b), "shli": operator.lshift, "shrui": operator.rshift}


def test_integer_arithmetic_agrees_with_python(run, tmp_path):
    rng = random.Random(1)
    texts = []
    for name, compute in [*SIGNED.items(), *UNSIGNED.items()] * 12:
        width = rng.choice([3, 8, 32, 64])
        half = 1 << width - 1
        a, b = (rng.choice([rng.randrange(1 - half, half), half - 1, -1, 2]) for _ in range(2))
        b = rng.randrange(width) if name.startswith("sh") else b or 1
        value = compute(a, b) if name in SIGNED else compute(a % (2 * half), b % (2 * half))
        texts.append(computes(f"i{width}", f"""
            %p = arith.constant {a} : i{width}
            %q = arith.constant {b} : i{width}
            %r = arith.{name} %p, %q : i{width}""", (value + half) % (2 * half) - half)[1])
    for text, verdict in zip(texts, compare_all(run, tmp_path, texts), strict=True):
        assert verdict["result"] == "refines", text


def mapped_loop(source):
    body = f"""%v = memref.load %a[{source}] : {ROW}
               memref.store %v, %a[%bx] : {ROW}"""
    return on_row(f"""<<affine.for %bx = 0 to %n {{|{LAUNCH.format("%n", "%c1")} {{>>
                      {body} <<|gpu.terminator>> }}""")


SUM = function("(%a: memref<4xf32>) -> f32", """
    %big = arith.constant 1.0e8 : f32
    %z = arith.constant 0.0 : f32
    %s = affine.for %i = 0 to 4 iter_args(%p = <<%big|%z>>) -> f32 {
      %v = affine.load %a[%i] : memref<4xf32>
      %q = arith.addf %p, %v : f32
      affine.yield %q : f32 }
    %r = arith.addf %s, <<%z|%big>> : f32
    return %r : f32""")
MAP_NEST = "func.func(convert-affine-for-to-gpu{gpu-block-dims=1 gpu-thread-dims=0})"
IMPERFECT_NEST = on_row(f"""affine.for %i = 0 to 4 {{
    affine.for %j = 0 to 2 {{ }}
    <<affine.store %x, %a[%i] : {ROW}|>> }}""")
PRIVATE = """func.func private @g(%x: i32, %y: i32) -> i32 { return <<%x|%y>> : i32 }"""
SHARED_FORALL = on_row(f"""{LAUNCH.format("%c1", "%c4")} {{
    <<scf.forall (%i) in (4) {{|>>
      memref.store %x, %a[<<%i|%tx>>] : {ROW}
    <<}} {{mapping = [#gpu.thread<x>]}}|>>
    gpu.terminator }}""")


def mapped_store(mapping, threads, warp_size, around="{}"):
    """A forall of two iterations, under a script. The output loses the store."""
    forall = f"""scf.forall (%i) in (2) {{
        <<memref.store %x, %a[%i] : {ROW}|>> }} {{mapping = [{mapping}]}}"""
    kernel = on_row(f"""{LAUNCH.format("%c1", "%c1")} {{
        {around.replace("{}", forall)}
        gpu.terminator }}""")
    return f"""module attributes {{transform.with_named_sequence}} {{ {kernel}
      transform.named_sequence @__transform_main(%root: !transform.any_op) {{
        transform.gpu.map_nested_forall_to_threads %root block_dims = [{threads}, 1, 1]
            warp_size = {warp_size} : (!transform.any_op) -> !transform.any_op
        transform.yield }} }}"""


LANES, MASKED = "#gpu.lane<linear_dim_0>", "#gpu.thread<linear_dim_0>, #gpu.mask<{}>"
ONE_WARP = "scf.forall (%w) in (1) { {} } {mapping = [#gpu.warp<x>]}"


@pytest.mark.parametrize("text, expected", [
    (mapped_store("#gpu.warp<x>", 2, 1), "wrong-value"),
    (mapped_store("#gpu.warp<x>", 4, 2), "undefined"),
    (mapped_store("#gpu.warpgroup<x>", 8, 1), "undefined"),
    (mapped_store(LANES, 2, 2), "wrong-value"),
    (mapped_store(LANES, 4, 2), "undefined"),
    (mapped_store(LANES, 4, 2, ONE_WARP), "wrong-value"),
    (mapped_store(MASKED.format(0b101), 3, 1), "wrong-value"),
    (mapped_store(MASKED.format(0b111), 3, 1), "undefined"),
    (mapped_store(MASKED.format(0b101), 2, 1), "undefined"),
], ids=range(9))
def test_a_mapped_iteration_needs_one_processor(run, tmp_path, text, expected):
    [verdict] = compare_all(run, tmp_path, [text], "--pipeline", "transform-interpreter")
    assert outcome(verdict) == expected, verdict["detail"]


@pytest.mark.parametrize("text, pipeline, expected", [
    (mapped_loop("%bx"), "cse", "empty-launch"),
    (mapped_loop("%bx"), MAP_NEST, "refines"),
    (mapped_loop("%c0"), MAP_NEST, "refines"),
    (mapped_loop("<<%bx|%c0>>"), MAP_NEST, "race"),
    (IMPERFECT_NEST, MAP_NEST, "wrong-value"),
    (IMPERFECT_NEST, MAP_NEST.replace("block-dims=1", "block-dims=2"), "undefined"),
    (SUM, "func.func(affine-parallelize)", "wrong-value"),
    (SUM, "func.func(affine-parallelize{parallel-reductions})", "refines"),
    (PRIVATE, "func.func(affine-loop-tile)", "wrong-value"),
    (PRIVATE, "symbol-dce", "partly-compared"),
    (SHARED_FORALL, "transform-interpreter", "refines"),
    (SHARED_FORALL, "cse", "undefined"),
], ids=lambda value: value[:40].strip())
def test_preconditions(run, tmp_path, text, pipeline, expected):
    [verdict] = compare_all(run, tmp_path, [text], "--pipeline", pipeline)
    assert outcome(verdict) == expected, verdict["detail"]
