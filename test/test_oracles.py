"""Each oracle catches a deliberately wrong pass, and lets a legal change through."""

import json

import pytest
from conftest import with_source

STILL_USED = "crash: Cannot destroy a value that still has uses"

PRODUCT = """
func.func @product(%a: i32, %b: i32) -> i32 {
  %p = arith.muli %a, %b : i32
  return %p : i32
}
"""

COPY = """
func.func @copy(%from: memref<8xi32>, %to: memref<8xi32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %from[%i * 2 + 1] : memref<8xi32>
    affine.store %v, %to[%i floordiv 2] : memref<8xi32>
  }
  return
}
"""


@pytest.fixture
def check(run):
    def check(pipeline, ir=PRODUCT, *flags):
        return json.loads(run("faulty-case", "check", "-", f"--pipeline={pipeline}", *flags,
                              input=ir).stdout)
    return check


@pytest.mark.parametrize("fault, signature", [
    *(pytest.param(*row, marks=with_source) for row in [
        ("erase", f"{STILL_USED} in eraseWhileUsed"),
        ("erase-producer", f"{STILL_USED} in eraseProducerWhileUsed"),
        ("erase-argument", f"{STILL_USED} in eraseOperandWhileUsed"),
        ("undeclared", "crash: faulty uses a dialect that it does not load")]),
    ("use-after-free", "crash: heap-use-after-free in useAfterFree"),
    ("null", "crash: SEGV in followNull"),
    ("overflow", "crash: signed-integer-overflow in overflow"),
    ("recurse", "crash: stack-overflow in recurse"),
])
def test_a_crash_is_signed_by_what_failed_and_who_caused_it(check, fault, signature):
    outcome = check(f"faulty{{fault={fault}}}")
    assert (outcome["kind"], outcome["signature"]) == ("crash", signature)
    assert outcome["input_defined"]


@pytest.mark.parametrize("fault, kind, evidence", [
    pytest.param("undeclared", "crash", "index.constant", marks=with_source),
    ("cycle", "invalid-ir", "does not dominate"),
    ("unparsable", "invalid-ir", "does not parse back"),
    ("add", "miscompile", "@product"),
    ("swap-at-random", "nondeterministic", "Two runs differ at line 3"),
    ("spin", "hang", " spin loopfuzz/test/FaultyPass.cpp"),
    ("hoard", "hang", "2 GiB"),
])
def test_a_wrong_pass_is_caught(check, fault, kind, evidence):
    outcome = check(f"faulty{{fault={fault}}}")
    assert outcome["kind"] == kind
    assert evidence in outcome["detail"]


def test_a_legal_change_satisfies_every_oracle(check):
    outcome = check("faulty{fault=swap}")
    assert (outcome["kind"], outcome["changed"]) == ("clean", True)


def test_a_pass_that_is_only_slow_is_suspected_but_not_confirmed(check):
    assert check("faulty{fault=dawdle}", PRODUCT, "--quick")["kind"] == "hang"
    assert check("faulty{fault=dawdle},cse", PRODUCT)["kind"] == "clean"


def test_work_that_the_options_ask_for_is_no_hang(check):
    huge = COPY.replace("0 to 4", "0 to 100000000")
    assert check("affine-loop-unroll{unroll-factor=-1}", huge, "--quick")["kind"] == "unchecked"


def test_the_guilty_pass_is_blamed_with_the_ir_just_before_it(check):
    padded = PRODUCT.replace("  return", "  %dead = arith.subi %a, %b : i32\n  return")
    outcome = check("cse,faulty{fault=add},canonicalize", padded)
    assert (outcome["pass"], outcome["pipeline"]) == (
        "faulty", "builtin.module(faulty{fault=add})")
    assert "arith.muli" in outcome["case"] and "arith.subi" not in outcome["case"]


def test_a_crash_on_an_undefined_input_says_so(check):
    undefined = PRODUCT.replace("  return", """  %zero = arith.constant 0 : i32
                                                 %q = arith.divui %a, %zero : i32
                                                 return""")
    assert not check("faulty{fault=erase}", undefined)["input_defined"]


def test_a_pass_that_ran_on_nothing_is_not_clean(check):
    outcome = check("func.func(cse)", f"module {{ module {{ {PRODUCT} }} }}")
    assert outcome["kind"] == "unchecked" and "ran on nothing" in outcome["detail"]


def test_raising_is_held_to_its_promise(check, fake_opt):
    assert check("affine-cfg", COPY)["kind"] == "clean"
    lazy = fake_opt("exec mlir-opt --allow-unregistered-dialect")
    assert check("affine-cfg", COPY, f"--opt={lazy}")["kind"] == "missed-raise"
    assert check("cse", COPY, f"--opt={lazy}")["kind"] == "clean"
