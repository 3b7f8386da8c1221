"""What excuses a difference and what does not, and when a comparison has earned `clean`."""

import re

import pytest
from conftest import ROOT
from rewrites import LAUNCH, ROW, compare_all, function, on_row, outcome


def maps(source, result, before, after):
    """A function of two arguments %p and %q, whose result %r is computed in two ways."""
    return function(f"(%p: {source}, %q: {source}) -> {result}",
                    f"<<{before}|{after}>>\nreturn %r : {result}")


def guarded(op):
    """The op runs only if %n is not zero, until a pass hoists it."""
    return on_row(f"""<<|{op}>>
        %go = arith.cmpi sgt, %n, %c0 : index
        scf.if %go {{ <<{op}|>> }}""")


def is_below(kind):
    cast = "%i = {0} %p : {1} to index\n%j = {0} %q : {1} to index".format("arith.index_cast", kind)
    first, second = ("%p", "%q") if kind == "index" else ("%i", "%j")
    return maps(kind, "i1", f"%r = arith.cmpi sle, %p, %q : {kind}", f"""
        {"" if kind == "index" else cast}
        %d = affine.apply affine_map<()[s0, s1] -> (s1 - s0)>()[{first}, {second}]
        %r = arith.cmpi sge, %d, %c0 : index""")


def sums(flags, after):
    return function("(%p: f32, %q: f32, %s: f32) -> f32", f"""
        <<%t = arith.addf %p, %q {flags} : f32
          %r = arith.addf %t, %s {flags} : f32|{after.replace("FLAGS", flags)}>>
        return %r : f32""")


def dma(waits):
    return on_row(f"""%t = memref.alloc() : memref<1xi32>
        %fast = memref.alloc() : memref<4xi32, 1>
        affine.dma_start %a[0], %fast[0], %t[0], %c4 : {ROW}, memref<4xi32, 1>, memref<1xi32>
        {waits.replace("WAIT", "affine.dma_wait %t[0], %c4 : memref<1xi32> ")}""")


def kernel(body, attributes=""):
    return f"""module attributes {{gpu.container_module}} {{ gpu.module @m {{
        gpu.func @k(%a: memref<?xindex>) kernel {attributes} {{
          %t = gpu.thread_id x
          %one = arith.constant 1 : index
          {body}
          gpu.return }} }} }}"""


def knows_grid(size):
    return on_row(f"""{LAUNCH.format(size, "%c1")} {{
        %v = func.call @g() : () -> i32
        memref.store %v, %a[%bx] : {ROW}
        gpu.terminator }}""", """
        func.func private @g() -> i32 attributes {gpu.known_grid_size = array<i32: 2, 1, 1>} {
          %v = arith.constant <<5|6>> : i32
          return %v : i32 }""")


def counts(kind, lower, upper, steps):
    return function("() -> index", f"""
        %from = arith.constant {lower} : {kind}
        %to = arith.constant {upper} : {kind}
        %by = arith.constant {steps} : {kind}
        %r = scf.for %i = %from to %to step %by iter_args(%p = %c0) -> index : {kind} {{
          %q = arith.addi %p, %c1 : index
          scf.yield %q : index }}
        return %r : index""")


def behind(condition, body=f"memref.store <<%zero|%one>>, %a[%c0] : {ROW}"):
    return on_row(f"{condition}\nscf.if %go {{ {body} }}")


RARE = """%square = arith.muli %x, %x : i32
          %magic = arith.constant 15227404 : i32
          %go = arith.cmpi eq, %square, %magic : i32"""
HARMLESS = "<<|%unused = arith.addi %x, %x : i32>>"
REGROUPED = """%t = arith.addf %q, %s FLAGS : f32
               %r = arith.addf %p, %t FLAGS : f32"""
REASSOC, EMPTY = "fastmath<reassoc>", "func.func @empty() { return }"

ROWS = {
    **{f"a hoisted {name}": ("division-by-zero", guarded(op)) for name, op in {
        "remui": "%q = arith.remui %c4, %n : index",
        "floordivsi": "%q = arith.floordivsi %c4, %n : index",
        "index.divs": "%q = index.divs %c4, %n",
        "affine.min": "%q = affine.min affine_map<()[s] -> (9 mod s, 2)>()[%n]",
        "delinearize": "%q:2 = affine.delinearize_index %c4 into (%n) : index, index"}.items()},
    "a hoisted subview": ("refines", guarded(f"""%k = arith.subi %n, %c1 : index
        %s = memref.subview %a[%k] [1] [1] : {ROW} to memref<1xi32, strided<[1], offset: ?> > """)),
    **{f"a hoisted {name} of a tensor": ("refines", function(
        "(%t: tensor<?xi32>, %v: vector<2xi32>)", f"""<<|{op}>>
        %n = tensor.dim %t, %c0 : tensor<?xi32>
        scf.for %i = %c1 to %n step %c1 {{ <<{op}|>> }}""")) for name, op in {
            "read": "%r = vector.transfer_read %t[%c0], %one {in_bounds = [true]} "
                    ": tensor<?xi32>, vector<2xi32> ",
            "write": "%r = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} "
                     ": vector<2xi32>, tensor<?xi32> "}.items()},

    "a new overflow on i64": ("wrong-value", is_below("i64")),
    "no overflow on i32": ("refines", is_below("i32")),
    "a new overflow on a large index": ("refines", is_below("index")),
    "a new overflow beside an old one": ("refines", maps("index", "i1", """
        %old = arith.addi %p, %p : index
        %r = arith.cmpi slt, %p, %q : index""", """
        %old = arith.addi %p, %p : index
        %i = arith.addi %p, %c3 : index
        %j = arith.addi %q, %c3 : index
        %r = arith.cmpi slt, %i, %j : index""")),
    **{name: (expected, function("(%m: memref<2xi32>, %x: i32)", f"""
        %s = memref.subview %m[1] [1] [{stride}] : memref<2xi32> to
            memref<1xi32, strided<[{stride}], offset: 1>>
        {store}""".replace("VIEW", f"%s[%c0] : memref<1xi32, strided<[{stride}], offset: 1> > ")))
       for name, stride, store, expected in [
           ("an input with a negative unit stride", -3, "memref.store <<%x|%one>>, VIEW",
            "undefined"),
           ("an output with a negative unit stride", -3,
            "memref.store %x, <<%m[%c1] : memref<2xi32>|VIEW>>", "refines")]},
    "an increment that wraps for ever": ("endless", counts("i16", 0, "<<3|32767>>", "<<1|16384>>")),
    "an increment that wraps once": ("wrong-value", counts("i8", 0, "<<2|120>>", "<<1|100>>")),
    "an increment that wraps in the input": ("undefined", counts("i8", 0, 120, "<<100|1>>")),

    "a lost assertion": ("lost-assertion", on_row(
        '%ok = arith.cmpi ne, %n, %c3 : index\n<<cf.assert %ok, "three"|>>')),
    "a new assertion": ("failed-assertion", on_row(
        '%ok = arith.cmpi ne, %n, %c3 : index\n<<|cf.assert %ok, "three">>')),
    "a store moved over an assertion": ("refines", on_row(f"""
        %ok = arith.cmpi ne, %n, %c3 : index
        <<|memref.store %x, %a[%c0] : {ROW} >>
        cf.assert %ok, "three"
        <<memref.store %x, %a[%c0] : {ROW}|>>""")),
    "a call moved over an assertion": ("wrong-calls", on_row("""
        %ok = arith.cmpi ne, %n, %c3 : index
        <<|func.call @out() : () -> ()>>
        cf.assert %ok, "three"
        <<func.call @out() : () -> ()|>>""", "func.func private @out()")),

    "a sum regrouped by leave": ("refines", sums(REASSOC, REGROUPED)),
    "a sum regrouped without leave": ("wrong-value", sums("", REGROUPED)),
    "a fast sum that loses a term": ("wrong-value", sums(
        "fastmath<fast>", "%r = arith.addf %p, %q FLAGS : f32")),
    "a fast quotient turned over": ("wrong-value", maps(
        "f64", "f64", "%r = arith.divf %p, %q fastmath<fast> : f64",
        "%r = arith.divf %q, %p fastmath<fast> : f64")),
    "a contracted product": ("refines", maps("f32", "f32", """
        %t = arith.mulf %p, %q fastmath<contract> : f32
        %r = arith.addf %t, %p fastmath<contract> : f32""", "%r = math.fma %p, %q, %p : f32")),
    **{f"a dropped addition of zero {name}": (expected, function("(%p: f32) -> f32", f"""
        %z = arith.constant 0.0 : f32
        %r = arith.addf %p, %z {flags} : f32
        return <<%r|%p>> : f32"""))
       for name, flags, expected in [("under nsz", "fastmath<nsz>", "refines"),
                                     ("without nsz", "", "wrong-value")]},
    "a zero whose sign becomes open": ("wrong-value", function("() -> f32", """
        %p = arith.constant 0.0 : f32
        %q = arith.constant -0.0 : f32
        %r = arith.<<maximumf|maxnumf>> %p, %q : f32
        return %r : f32""")),
    "a conversion that loses its range": ("poison-value", maps(
        "f32", "i8", "%r = arith.fptoui %p : f32 to i8", "%r = arith.fptosi %p : f32 to i8")),
    "a NaN taken through its bits": ("refines", maps(
        "f32", "f32", "%r = arith.negf %p : f32", """
        %sign = arith.constant 0x80000000 : i32
        %bits = arith.bitcast %p : f32 to i32
        %flipped = arith.xori %bits, %sign : i32
        %r = arith.bitcast %flipped : i32 to f32""")),
    "a lost slice of an empty tensor": ("uninitialised-value", function(
        "(%t: tensor<2xi32>) -> tensor<4xi32>", """%e = tensor.empty() : tensor<4xi32>
        %r = tensor.insert_slice %t into %e[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
        return <<%r|%e>> : tensor<4xi32>""")),

    "a lost wait": ("unawaited-dma", dma("<<WAIT|>>")),
    "a second wait": ("unawaited-dma", dma("WAIT\n<<|WAIT>>")),
    "an input that never waits": ("undefined", dma(HARMLESS)),
    "a new outer bound that is false": ("poison-value", function("(%n: index) -> index", """
        %d:2 = affine.delinearize_index %n into (<<|2,>> 3) : index, index
        return %d#1 : index""")),
    "a new negative start": ("negative-start", function("(%v: vector<1xi32>)", f"""
        %t = memref.alloc() : {ROW}
        %before = arith.constant -1 : index
        <<|vector.transfer_write %v, %t[%before] : vector<1xi32>, {ROW} >>""")),
    "a launch of the known size": ("wrong-value", knows_grid("%c2")),
    "a launch against the known size": ("undefined", knows_grid("%c3")),

    "a chain of atomics that few orders tell apart": ("undefined", function(
        "(%out: memref<i32>)", """
        %bits = memref.alloca() : memref<i32>
        %first = arith.constant 20 : i32
        memref.store %first, %bits[] : memref<i32>
        %three = arith.constant 3 : i32
        %five = arith.constant 5 : i32
        scf.forall <<(%i, %j, %k) in (3, 2, 3)|(%k, %j, %i) in (3, 2, 3)>> {
          %n = arith.index_cast %i : index to i32
          %scaled = arith.muli %n, %five : i32
          %mask = arith.addi %scaled, %three : i32
          %old = memref.atomic_rmw andi %mask, %bits[] : (i32, memref<i32>) -> i32
          %sum = memref.atomic_rmw xori %old, %out[] : (i32, memref<i32>) -> i32
        }""")),

    "a rounding mode": ("unchecked", maps("f32", "f16", "%r = arith.truncf %p : f32 to f16",
                                          "%r = arith.truncf %p upward : f32 to f16")),
    **{name: (expected, maps("i32", "i32", f"%r = arith.addi %p, %q {{{attribute}}} : i32",
                             f"%r = arith.{op} %q, %p : i32"))
       for name, attribute, op, expected in [
           ("an attribute that no op defines", "saturate", "addi", "stray-attribute"),
           ("such an attribute is no excuse", "saturate", "subi", "wrong-value"),
           ("a discardable attribute", "my.note", "addi", "refines")]},

    "an erased public function": ("lost-function", f"<<{EMPTY}|>>" + on_row("")),
    "a public function made private": ("lost-function",
                                       "func.func <<|private>> @g() { return }" + on_row("")),
    "a public function without its body": ("lost-function",
                                           "func.func <<@g() { return }|private @g()>>"),
    "an erased private function": ("refines",
                                   "<<func.func private @g() { return }|>>" + on_row("")),
    "a function in another dialect": ("unchecked", f"<<{EMPTY}|llvm.func @empty() "
                                                   "{ llvm.return }>>"),
    "a kernel that nothing launches": ("wrong-value", kernel(
        "memref.store <<%t|%one>>, %a[%t] : memref<?xindex>")),
    "a kernel of one known thread": ("refines", kernel(
        "%z = arith.subi %one, %one : index\nmemref.store <<%t|%z>>, %a[%t] : memref<?xindex>",
        "attributes {known_block_size = array<i32: 1, 1, 1>}")),
    "another text printed": ("wrong-calls", function("()", 'vector.print str "<<yes|no>>"')),

    "an empty function beside an undefined one": ("undefined", EMPTY + on_row(
        f"memref.store <<%zero|%one>>, %a[%c4] : {ROW}")),
    "an unknown op in a function that is left alone": ("refines", on_row(
        HARMLESS, "func.func @other() { %u = llvm.mlir.undef : i32\nreturn }")),
    "an unknown op before a wrong function": ("wrong-value", on_row(
        f"memref.store <<%zero|%one>>, %a[%c0] : {ROW}",
        "func.func @other() { <<|%u = llvm.mlir.undef : i32>>\nreturn }")),
    "a change that no run reaches": ("partly-compared", behind(RARE)),
    "a new branch that no run takes": ("partly-compared", on_row(
        f"<<|{RARE}\nscf.if %go {{ memref.store %x, %a[%c0] : {ROW} }}>>")),
    "a change beside code that no run reaches": ("refines", behind(
        RARE + HARMLESS, f"memref.store %x, %a[%c0] : {ROW}")),
    "a change in dead code": ("refines", behind("%go = arith.cmpi eq, %c1, %c2 : index")),
    "a change where only empty runs fit the fuel": ("partly-compared", on_row(f"""
        affine.for %i = 0 to %n {{ affine.for %j = 0 to 90000000 {{
          affine.store <<%zero|%one>>, %a[0] : {ROW} }} }}""")),
    "an output that takes too long on some arguments": ("unchecked", on_row("""
        %far = arith.constant 900000000 : index
        %small = arith.cmpi eq, %n, %c0 : index
        %end = arith.select %small, <<%c0|%far>>, %c1 : index
        scf.for %i = %c0 to %end step %c1 {}""")),
}


@pytest.fixture(name="verdicts", scope="module")
def verdicts_fixture(run, tmp_path_factory):
    texts = [text for _, text in ROWS.values()]
    return dict(zip(ROWS, compare_all(run, tmp_path_factory.mktemp("rows"), texts), strict=True))


@pytest.mark.xdist_group("rules")
@pytest.mark.parametrize("name", ROWS)
def test_row(verdicts, name):
    assert outcome(verdicts[name]) == ROWS[name][0], verdicts[name]["detail"]


@pytest.mark.xdist_group("rules")
def test_an_excuse_names_its_rule(verdicts):
    assert "by the rule large-index" in verdicts["a new overflow on a large index"]["detail"]
    assert verdicts["no overflow on i32"]["detail"] == ""


@pytest.mark.parametrize("name", ["symbol-privatize", "duplicate-function-elimination"])
def test_a_pass_whose_job_it_is_may_hide_a_function(loopfuzz, name):
    twins = "func.func @a() { return }\nfunc.func @b() { return }\n"
    pipeline = name + "{exclude=a}" * (name == "symbol-privatize")
    loopfuzz("repro", "-", "--pipeline", pipeline, input=twins)


def test_the_docs_list_every_rule():
    table = (ROOT / "interpreter/Rules.cpp").read_text()
    names = re.findall(r'\{"([a-z-]+)", Breach::', table)
    documented = re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs/semantics.md").read_text(), re.M)
    assert len(names) > 10 and set(names) <= set(documented)
