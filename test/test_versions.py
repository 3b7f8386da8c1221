"""One source tree, and one set of stored cases, serves every version of MLIR."""

import json
import os
import re

import pytest
from conftest import BIN, INPUTS, MLIR, ROOT, regression

from loopfuzz.cases import passes
from loopfuzz.cases.messages import read_message
from loopfuzz.errors import UserError
from loopfuzz.regressions.known import Regression, State

# Each op as MLIR 22 writes it, and as a later version does.
SPELLINGS = [
    ("%r = memref.alloc() {alignment = 16 : i64} : memref<4xf32>",
     "%r = memref.alloc() alignment = 16 : memref<4xf32>"),
    ("%r = memref.load %m[%i] {alignment = 4 : i64, my.note, nontemporal = true} : memref<4xf32>",
     "%r = memref.load %m[%i] alignment(4) nontemporal(true) {my.note} : memref<4xf32>"),
    ("%r = vector.load %m[%i] {alignment = 4, nontemporal = true} : memref<4xf32>, vector<1xf32>",
     "%r = vector.load %m[%i] alignment = 4 nontemporal = true : memref<4xf32>, vector<1xf32>"),
    ("%r = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} "
     ": vector<4xf32> to vector<2xf32>",
     "%r = vector.extract_strided_slice %v offsets = [1], sizes = [2], strides = [1] "
     ": vector<4xf32> to vector<2xf32>"),
    ("call @g() {no_inline} : () -> ()", "call @g() <no_inline> : () -> ()")]


def with_ops(ops):
    body = "".join(f"  {op.replace('%r', f'%r{number}')}\n" for number, op in enumerate(ops))
    return ("// pipeline: strip-debuginfo\nfunc.func private @g()\n"
            f"func.func @f(%m: memref<4xf32>, %i: index, %v: vector<4xf32>) {{\n{body}  return\n}}")


def test_an_op_is_read_as_any_version_writes_it(run):
    old, new = (json.loads(run("loopfuzz-case", "check", "-", input=with_ops(ops * 2)).stdout)
                for ops in zip(*SPELLINGS))
    assert old["kind"] == new["kind"] == "clean" and old["output"] == new["output"]
    assert all(word in old["output"] for word in ("alignment", "my.note", "no_inline", "offsets"))
    for found in old, new:
        run(BIN.parent / "llvm-bin/mlir-opt", input=found["case"])


def test_a_tool_gets_the_spelling_that_it_reads(loopfuzz):
    for ops in zip(*SPELLINGS):
        assert "kind:      clean" in loopfuzz("repro", "-", "--opt", "mlir-opt-22",
                                              input=with_ops(ops)).stdout


def test_a_mistake_is_reported_as_it_was_written(loopfuzz):
    wrong = with_ops(["%r = memref.alloc() {alignment = 3} : memref<4xf32>", "%r = arith.addi"])
    assert "line " in loopfuzz("repro", "-", input=wrong, expect=2).stderr


def test_the_interpreter_knows_the_attributes_that_this_version_writes(run, loopfuzz, tmp_path):
    loopfuzz("generate", "--count=300", "--seed=1", "--out", tmp_path)
    said = run("loopfuzz-case", "check", "--quick", *tmp_path.iterdir()).stdout
    assert said.count('"clean"') > 100 and not set(re.findall(r"know the attribute .*? at", said))


def test_every_seed_is_read(run):
    entries = sorted(ROOT.glob("corpus/*/*"))
    lines = run("loopfuzz-case", "entries", *entries).stdout.splitlines()
    assert len(lines) == len(entries)
    assert [line for line in lines if "problem" in json.loads(line)] == []


def test_the_version_says_whether_mlir_is_instrumented(loopfuzz, run):
    said = loopfuzz("--version").stdout
    assert MLIR.version in said and ("without its assertions" in said) != MLIR.is_instrumented
    assert ("with assertions" in run("loopfuzz-opt", "--version").stdout) == MLIR.is_instrumented
    test = loopfuzz("reduce", INPUTS / "miscompile.mlir").stdout
    assert ("without its assertions" in test) != MLIR.is_instrumented


def test_the_catalog_names_what_differs_from_it(loopfuzz, monkeypatch):
    listed = json.loads(loopfuzz("catalog", "--json").stdout)
    assert "cse" in listed["targets"]["folding"] and listed["missing"] == []
    assert bool(listed["new"]) == (MLIR.major > 22)
    monkeypatch.setattr(passes, "REFERENCE_VERSION", 19)
    monkeypatch.setattr(passes, "REFERENCE_OPT", "mlir-opt-19")
    assert {"remove-dead-values{canonicalize}", "linalg-morph-ops"} <= set(passes.find_new())


@pytest.fixture
def known(loopfuzz, tmp_path):
    """A suite with a fault that is open here, and the same test with a pass that is right."""
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    test = re.sub(r"// ON .*\n", "", loopfuzz("reduce", INPUTS / "miscompile.mlir").stdout)

    def store(name, is_fixed=False, **states):
        lines = "".join(f"// ON {MLIR.major + (key == 'next') - (key == 'last')}: {state}\n"
                        for key, state in states.items())
        text = re.sub(r"\(affine-loop-unroll.*?\)", "(cse)", test) if is_fixed else test
        path = tmp_path / "tests" / name
        path.write_text(text.replace("// SIGNATURES", f"{lines}// SIGNATURES"))
        return path
    return store


def test_a_test_is_held_to_its_state_on_this_version(known, lit):
    expected = {
        known("open.mlir", last="open", next="passes"): "XFAIL",
        known("fixed.mlir", True, last="open", this="passes"): "PASS",
        known("back.mlir", last="passes"): "FAIL",
        known("just-fixed.mlir", True, this="open"): "XPASS",
        known("hidden.mlir", True, this="hidden"): "UNSUPPORTED",
        known("of-a-later-version.mlir", True, next="open"): "UNSUPPORTED"}
    assert lit(next(iter(expected)).parent) == {test.name: code for test, code in expected.items()}


@pytest.mark.parametrize("states, is_known", [
    ({}, True), ({"last": "open"}, True), ({"last": "open", "this": "passes"}, False),
    ({"next": "open"}, False), ({"this": "hidden"}, True)])
def test_a_fault_that_comes_back_is_new(known, loopfuzz, run, states, is_known):
    folder, case = known("test.mlir", **states).parent, INPUTS / "miscompile.mlir"
    assert ("known as" in loopfuzz("repro", case, "--regressions", folder, expect=1).stdout
            ) == is_known
    run("loopfuzz-loops", f"--regressions={folder}", f"-artifact_prefix={folder}/", case,
        expect=0 if is_known else 77)


def test_recheck_records_what_each_test_does_here(known, lit, loopfuzz):
    other = known("other.mlir")
    signature = Regression.read(other).open_signatures[0]
    other.write_bytes(other.read_bytes().replace(b"OPEN: miscompile:", b"OPEN: miscompile: once")
                      .replace(b"\n", b"\r\n"))
    recheck = ["recheck", "--regressions", other.parent]
    loopfuzz(*recheck)
    assert Regression.read(other).states[MLIR.major] == State("open", signature)
    assert b"\n" not in other.read_bytes().replace(b"\r\n", b"")
    assert lit(other.parent) == {"other.mlir": "XFAIL"}

    # These two list the signature that the first has now.
    fixed, back = known("fixed.mlir", True), known("back.mlir", last="passes")
    assert "1 open, 1 pass, 1 hidden" in loopfuzz(*recheck).stdout
    assert [Regression.read(test).states[MLIR.major] for test in (fixed, back, other)] == [
        State("passes"), State("open"), State("hidden")]
    assert lit(other.parent) == {"fixed.mlir": "PASS", "back.mlir": "XFAIL", "other.mlir": "XFAIL"}
    assert "->" not in loopfuzz(*recheck).stdout


def test_all_versions_ends_with_the_answer(loopfuzz, fake_opt, tmp_path):
    """Stand-ins for two releases in the cache, of which the first brings in a miscompile."""
    for major, edit in (40, "s/muli/addi/"), (41, ""):
        (tmp_path / f"{major}/llvm/bin").mkdir(parents=True)
        (tmp_path / f"packages-{major}").symlink_to(str(major))
        fake_opt(f'[[ $1 == --version ]] && echo "LLVM version {major}.1.0" && exit\n'
                 f'mlir-opt "$@" | sed "{edit}"', f"{major}/llvm/bin/mlir-opt")
    result = loopfuzz("repro", INPUTS / "clean.mlir", "--all-versions", "--json", expect=1,
                      env={**os.environ, "LOOPFUZZ_CACHE": str(tmp_path)})
    found = json.loads(result.stdout)
    assert (found["first_failing"], found["first_fixed"]) == ("40", "41")
    assert result.stderr.endswith("First version that fails: 40. First that is fixed: 41.\n")


def test_the_generator_avoids_a_fault_only_while_its_regression_fails(run):
    avoided = json.loads(run("loopfuzz-case", "catalog").stdout)["avoided"]
    assert avoided
    for fault in avoided:
        state = Regression.read(regression(f"{fault['regression']}.mlir")).state_on(MLIR.major)
        assert fault["is_fixed"] == (str(state) == "passes"), fault


def test_a_message_of_another_protocol_is_refused(run):
    greeting = run("loopfuzz-case", "serve", input="").stdout
    assert read_message(greeting) == {"mlir": MLIR.major}
    later = json.dumps({"protocol": MLIR.protocol + 1})
    assert "another version" in run("loopfuzz-case", "serve", input=later, expect=2).stderr
    with pytest.raises(UserError, match="another version"):
        read_message(later)
