"""The arguments are wild enough, and large enough, to show each of these differences."""

import pytest
from rewrites import compare_all, function, outcome

GRID = "memref<?x?xi32>"


def on_element(container, kind, before, after="%x"):
    """Takes %x from the container. The result is %r before the pass, and `after` after it."""
    read = {"memref": "memref.load %m[%c1] : {}", "tensor": "tensor.extract %m[%c1] : {}",
            "vector": f"vector.extract %m[1] : {kind} from {{}}"}[container]
    shaped = f"{container}<2x{kind}>"
    return function(f"(%m: {shaped}) -> {kind}", f"""%x = {read.format(shaped)}
        {before}
        return <<%r|{after}>> : {kind}""")


def marks(bound, condition):
    """The pass loses a store, in the iterations of a nest that meet the condition."""
    return function(f"(%m: {GRID}, %n: index)", f"""
        %rows = memref.dim %m, %c0 : {GRID}
        %columns = memref.dim %m, %c1 : {GRID}
        affine.for %i = 0 to {bound.format("%rows")} {{
          affine.for %j = 0 to {bound.format("%columns")} {{
            <<|affine.if affine_set<(i, j) : ({condition})>(%i, %j) {{}} else {{>>
              affine.store %zero, %m[%i, %j] : {GRID}
            <<|}}>> }} }}""")


ELEMENTS = {
    "a fraction": ("f64", "%r = math.trunc %x : f64"),
    "a negative zero": ("f16", "%z = arith.constant 0.0 : f16\n%r = arith.addf %x, %z : f16"),
    "a NaN": ("f32", "%z = arith.constant 0xFF800000 : f32\n%r = arith.maxnumf %x, %z : f32"),
    "an infinity": ("f32", "%z = arith.constant 3.40282347e38 : f32\n"
                           "%r = arith.minimumf %x, %z : f32"),
    "a half": ("f32", "%r = math.round %x : f32\n%e = math.roundeven %x : f32", "%e"),
    "a large integer": ("i64", "%s = arith.trunci %x : i64 to i32\n"
                               "%r = arith.extsi %s : i32 to i64"),
    "the least integer": ("i32", "%a = math.absi %x : i32\n%r = arith.maxsi %a, %zero : i32", "%a"),
    "a constant of the program": ("i32", """%k = arith.constant 4242 : i32
        %is = arith.cmpi eq, %x, %k : i32
        %r = arith.select %is, %zero, %x : i32"""),
    "a float of the program": ("f32", """%k = arith.constant 99.25 : f32
        %is = arith.cmpf oeq, %x, %k : f32
        %n = arith.negf %x : f32
        %r = arith.select %is, %n, %x : f32"""),
}

ROWS = {
    **{f"{name} in a {container}": on_element(container, *row)
       for name, row in ELEMENTS.items() for container in ("memref", "tensor", "vector")},
    "three special scalars at once": function("(%p: i32, %q: i32, %s: f32) -> i1", """
        %top = arith.shli %p, %one : i32
        %isEven = arith.cmpi eq, %top, %zero : i32
        %isNegative = arith.cmpi slt, %p, %zero : i32
        %ones = math.ctpop %q : i32
        %zeros = math.ctlz %zero : i32
        %isFull = arith.cmpi eq, %ones, %zeros : i32
        %isNan = arith.cmpf uno, %s, %s : f32
        %a = arith.andi %isEven, %isNegative : i1
        %b = arith.andi %isFull, %isNan : i1
        %r = arith.andi %a, %b : i1
        %no = arith.constant false
        return <<%r|%no>> : i1"""),
    "sizes that the bounds ask for": marks("150", "i - j - 140 >= 0"),
    "more columns than a tile": marks("{}", "j floordiv 100 - 1 >= 0"),
    "more rows than two tiles": marks("{}", "i floordiv 500 - 2 >= 0"),
    "both beyond a tile": marks("{}", "i floordiv 90 - 1 >= 0, j floordiv 90 - 1 >= 0"),
    "a bound beyond a tile": marks("%n", "i floordiv 48 - 2 >= 0"),
    "a size that a cast asks for": function("(%m: memref<?xi32>)", """
        %s = memref.cast %m : memref<?xi32> to memref<77xi32>
        memref.store <<%zero|%one>>, %s[%c0] : memref<77xi32>"""),
    "a size that a slice asks for": function("(%t: tensor<?xi32>) -> tensor<2xi32>", """
        %s = tensor.extract_slice %t[<<300|301>>] [2] [1] : tensor<?xi32> to tensor<2xi32>
        return %s : tensor<2xi32>"""),
}


def test_each_difference_is_found(run, tmp_path):
    verdicts = compare_all(run, tmp_path, list(ROWS.values()))
    found = dict(zip(ROWS, map(outcome, verdicts), strict=True))
    assert found == dict.fromkeys(ROWS, "wrong-value")


@pytest.mark.parametrize("name", ["a fraction in a memref", "a large integer in a vector"])
def test_fuzzing_tries_wide_values_too(run, tmp_path, name):
    assert outcome(compare_all(run, tmp_path, [ROWS[name]], "--quick")[0]) == "wrong-value"
