"""The math dialect's module: its ops, and the error within which a pass may replace them."""

import json
import math

import pytest
from conftest import MLIR
from rewrites import compare_all, computes, function, outcome

INEXACT = {name: getattr(math, name) for name in """acos acosh asin asinh atan atanh cbrt cos cosh
    erf erfc exp exp2 expm1 log log10 log1p log2 sin sinh tan tanh""".split()}
INEXACT["rsqrt"] = lambda x: x ** -0.5


def folds(op, value, *operands):
    """A pass that replaces the op, on constants, by `value`."""
    constants = "".join(f"%x{n} = arith.constant {x!r} : f64\n" for n, x in enumerate(operands))
    names = ", ".join(f"%x{n}" for n in range(len(operands)))
    return function("() -> f64", f"""{constants}
        <<%r = math.{op} {names} : f64|%r = arith.constant {value!r} : f64>>
        return %r : f64""")


def rewrites(before, after):
    return function("(%x: f32) -> f32", f"""%half = arith.constant 0.5 : f32
        %next = arith.constant 1.0000002 : f32
        <<{before}|{after}>>
        return %r : f32""")


def on_integers(op, result, *operands):
    constants = "".join(f"%x{n} = arith.constant {x} : i8\n" for n, x in enumerate(operands))
    return computes("i8", f"{constants}%r = math.{op} %x0, %x1 : i8", result)


def classifies(op, bits, truth):
    return computes("i1", f"%x = arith.constant {bits} : f32\n%r = math.{op} %x : f32", int(truth))


def judge(run, tmp_path, rows):
    verdicts = compare_all(run, tmp_path, [text for _, text in rows.values()])
    assert dict(zip(rows, map(outcome, verdicts))) == {name: row[0] for name, row in rows.items()}


def test_a_replaced_function_has_half_its_bits(run, tmp_path):
    calls = {name: (apply, [1.25 if name == "acosh" else 0.75]) for name, apply in INEXACT.items()}
    calls |= {"atan2": (math.atan2, [0.5, -2.0]), "powf": (math.pow, [1.5, 2.5])}
    rows = {}
    for name, (apply, operands) in calls.items():
        right = apply(*operands)
        rows[f"{name} near"] = "refines", folds(name, right + 1e-9, *operands)
        rows[f"{name} far"] = "wrong-value", folds(name, right + 1e-6, *operands)
    judge(run, tmp_path, rows)


def test_a_function_that_stays_has_no_error(run, tmp_path):
    tanh = "%r = math.tanh %x : f32"
    judge(run, tmp_path, {
        "same": ("refines", rewrites(tanh, f"%unused = arith.addf %x, %x : f32\n{tanh}")),
        "two units off": ("wrong-value", rewrites(
            tanh, "%t = math.tanh %x : f32\n%r = arith.mulf %t, %next : f32")),
        "another function": ("wrong-value", rewrites(tanh, "%r = math.tan %x : f32")),
        "identity": ("refines", rewrites("%r = math.tan %x : f32", """
            %s, %c = math.sincos %x : f32
            %r = arith.divf %s, %c : f32""")),
        "swapped": ("wrong-value", rewrites("%r = math.sin %x : f32",
                                            "%s, %r = math.sincos %x : f32"))})


def test_the_exact_ops(run, tmp_path):
    clamped = 1.0 if MLIR.major >= 23 else 3.0
    judge(run, tmp_path, {
        "power": on_integers("ipowi", -13, 3, 5),
        "negative power": on_integers("ipowi", 0, 3, -1),
        "negative power of -1": on_integers("ipowi", -1, -1, -3),
        "odd power": computes("f32", """%x = arith.constant -2.0 : f32
            %n = arith.constant -3 : i32
            %r = math.fpowi %x, %n : f32, i32""", -0.125),
        "clamp": computes("f32", """%x = arith.constant -4.0 : f32
            %low = arith.constant 1.0 : f32
            %high = arith.constant 3.0 : f32
            %r = math.clampf %x to [%low, %high] : f32""", clamped),
        "subnormal": classifies("isnormal", "0x00000001", False),
        "normal": classifies("isnormal", "0x00800000", True),
        "infinite": classifies("isinf", "0xFF800000", True),
        "not finite": classifies("isfinite", "0x7F800000", False),
        "NaN": classifies("isnan", "0x7FC00000", True)})


@pytest.mark.parametrize("op", ["tanh", "tan", "rsqrt"])
def test_mlirs_own_expansion_is_within_the_error(loopfuzz, tmp_path, op):
    case = tmp_path / "case.mlir"
    case.write_text(f"func.func @f(%x: f32) -> f32 {{\n%r = math.{op} %x : f32\n"
                    "return %r : f32\n}")
    said = loopfuzz("repro", case, "--pipeline=math-expand-ops", "--json")
    assert json.loads(said.stdout)["kind"] == "clean"
