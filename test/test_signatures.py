import json
import random
import re
import shutil

import pytest
from conftest import BIN, ROOT, on_debians_mlir, plant_sample, regression

REGRESSIONS = ROOT / "regressions"


def case(pipeline, body):
    return (f"// pipeline: {pipeline}\n"
            "func.func @f(%m: memref<40xi32>, %cell: memref<i32>, %x: i32, %y: i32, %a: index,\n"
            f"             %b: index, %step: index) -> i32 {{\n{body}\n}}\n")


def peeling(body, options=""):
    return case(f"scf-for-loop-peeling{options}", f"""
        %r = scf.for %i = %a to %b step %step iter_args(%carried = %x) -> i32 {{ {body} }}
        return %r : i32""")


def tiling(step, source):
    return case("affine-loop-tile{tile-size=2}", f"""
        affine.for %i = 0 to {2 * step} step {step} {{
          affine.for %j = 0 to 3 {{
            %v = affine.load %m[{source}] : memref<40xi32>
            %w = arith.addi %v, %x : i32
            affine.store %w, %m[%j] : memref<40xi32>
          }}
        }}
        return %x : i32""")


def coalescing(outer, inner, stored):
    return case("affine-loop-coalescing", f"""
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %r = scf.for %i = %c0 to {outer} step %c1 iter_args(%p = %x) -> i32 {{
          %s = scf.for %j = %c0 to {inner} step %c1 iter_args(%q = %p) -> i32 {{
            affine.store {stored}, %cell[] : memref<i32>
            scf.yield %y : i32
          }}
          scf.yield %s : i32
        }}
        return %r : i32""")


@pytest.fixture
def sign(loopfuzz):
    return lambda text: json.loads(
        loopfuzz("repro", "--json", "-", input=text, expect=1).stdout)["signature"]


@on_debians_mlir
def test_how_a_wrong_run_is_seen_makes_no_difference(sign):
    keep = "scf.yield %carried : i32"
    bodies = ["scf.yield %y : i32", f"affine.store %y, %cell[] : memref<i32> {keep}",
              f"%old = memref.atomic_rmw addi %y, %cell[] : (i32, memref<i32>) -> i32 {keep}"]
    assert {sign(peeling(body)) for body in bodies} == {
        "miscompile: scf-for-loop-peeling: mishandles an empty scf.for"}
    never_runs = peeling(bodies[0], "{peel-front}").replace("to %b", "to %a")
    assert sign(never_runs).endswith("; under peel-front")


def test_the_shape_of_a_dependence_makes_no_difference(sign):
    draw = random.Random(1)
    sources = ["2", "2 - %i floordiv 64", "(%i * 0 + 5) mod 3"]
    assert {sign(tiling(draw.randint(1, 4), source)) for source in sources} == {
        "miscompile: affine-loop-tile: wrong values"}


def test_reduction_does_not_turn_a_fault_into_that_of_an_empty_loop(sign):
    assert "an empty scf.for" in sign(coalescing("%a", "%a", "%y"))
    assert "empty" not in sign(coalescing("%c1", "%c2", "%p"))


def test_a_folder_is_blamed_through_a_pass_that_folds_dead_ops(sign):
    assert sign(case("finalize-memref-to-llvm", """
        %zero = arith.constant 0 : index
        %unused:2 = affine.delinearize_index %a into (%zero) : index, index
        return %x : i32""")).startswith("invalid-ir: canonicalize: ")


@on_debians_mlir
def test_a_hoisted_division_is_one_fault_whichever_pass_moves_it(sign):
    body = """affine.for %i = 0 to %a {
                %rest = arith.remui %x, %y : i32
                affine.store %rest, %cell[] : memref<i32>
              }
              return %x : i32"""
    assert {sign(case(f"{kind}loop-invariant-code-motion", body)) for kind in ("", "affine-")} == {
        "miscompile: speculation makes a trap of arith.remui"}


def test_whichever_user_rejects_a_value_makes_no_difference(sign):
    users = ["arith.extsi %j : i8 to i32", "arith.addi %j, %one : i8",
             "arith.index_cast %j : i8 to index"]
    assert {sign(case("affine-loop-coalescing", f"""
        %one = arith.constant 1 : i8
        %three = arith.constant 3 : i8
        %zero = arith.constant 0 : i8
        scf.for %i = %a to %b step %step {{
          scf.for %j = %zero to %three step %one : i8 {{ %used = {user} }}
        }}
        return %x : i32""")) for user in users} == {
            "invalid-ir: affine-loop-coalescing: a value has the wrong type for its user"}


def store_in_first_scheme(folder, name, *signatures):
    """One of the project's tests, as an earlier loopfuzz wrote it."""
    text = re.sub("// (SIGNATURES|(WAS )?OPEN):.*\n", "", regression(name).read_text())
    (folder / name).write_text("".join(f"// OPEN: {line}\n" for line in signatures) + text)


@on_debians_mlir
def test_regressions_of_the_first_scheme_keep_working(loopfuzz, lit, tmp_path):
    (tmp_path / "lit.cfg.py").write_text(
        f"import sys\nsys.path.insert(0, {str(ROOT / 'python')!r})\n"
        "from loopfuzz.lit_suite import configure\nconfigure(config, 'stored')\n")
    stored = {
        "tile-accepts-negative-dependence.mlir": ["miscompile: affine-loop-tile: rewrites loops"],
        "peeling-runs-first-iteration-of-empty-loop.mlir": [
            "miscompile: scf-for-loop-peeling: adds ops; under peel-front",
            "miscompile: scf-for-loop-peeling: adds ops; with carried values"],
        "lift-cf-invalidates-symbol.mlir": [
            "invalid-ir: lift-cf-to-scf: operand cannot be used as a symbol"],
        "simplify-min-max-asserts-on-block-argument.mlir": [
            "crash: unstructured control flow is not supported in simplifyAffineMinMaxOp"]}
    for name, signatures in stored.items():
        store_in_first_scheme(tmp_path, name, *signatures)
    other_fault = "peeling-uses-dimension-as-symbol.mlir"
    store_in_first_scheme(tmp_path, other_fault, "invalid-ir: scf-for-loop-peeling: another")
    assert lit(tmp_path) == {**dict.fromkeys(stored, "XFAIL"), other_fault: "FAIL"}

    def known_as(text):
        said = loopfuzz("repro", "-", "--regressions", tmp_path, input=text, expect=1).stdout
        return re.findall(r"known as: .*/(\w+)-", said)

    assert known_as(tiling(3, "2")) == ["tile"]
    assert known_as(peeling("scf.yield %y : i32")) == ["peeling"]
    assert known_as(regression("tile-ignores-non-affine-accesses.mlir").read_text()) == []


def test_promote_renews_a_test_of_the_first_scheme(loopfuzz, tmp_path):
    name = "tile-accepts-negative-dependence.mlir"
    store_in_first_scheme(tmp_path, name, "miscompile: affine-loop-tile: rewrites loops")
    (tmp_path / "known").mkdir()
    cause = shutil.copy(regression("tile-ignores-non-affine-accesses.mlir"), tmp_path / "known")
    loopfuzz("promote", tmp_path / name, "--same-as", cause, "--regressions", tmp_path / "known")
    assert "known as:" in loopfuzz("repro", "-", "--regressions", tmp_path / "known",
                                   input=tiling(1, "2"), expect=1).stdout


def test_the_list_of_findings_is_up_to_date(run):
    assert run(REGRESSIONS / "list.py").stdout == (ROOT / "docs" / "findings.md").read_text(), (
        "run regressions/list.py > docs/findings.md")


def test_a_finding_is_listed_only_once_it_has_a_cause(run, loopfuzz, tmp_path):
    known, campaign = tmp_path / "known", tmp_path / "campaign"
    known.mkdir()
    empty = run(REGRESSIONS / "list.py", known).stdout
    plant_sample(campaign, "miscompile")
    loopfuzz("fuzz", "--out", campaign, "--time", "0")
    loopfuzz("promote", campaign, "--name", "a b", "--regressions", known)
    assert run(REGRESSIONS / "list.py", known).stdout == empty

    with (known / "a b.mlir").open("a") as test:
        test.write("// CAUSE: lb | <ub>\n")
    assert re.search(r"Open on main\s+### Miscompiles\s+.*\n.*\n\| affine-loop-unroll \| \[a b\]"
                     r"\(../regressions/a%20b.mlir\) .* open \| lb \\\| \\<ub> \|",
                     run(REGRESSIONS / "list.py", known).stdout)


def test_rediscovery_tells_found_from_missed(run, loopfuzz, tmp_path):
    plant_sample(tmp_path / "campaign", "crash", seconds=7)
    loopfuzz("fuzz", "--out", tmp_path / "campaign", "--time", "0")
    (tmp_path / "cases").mkdir()
    for kind in "crash", "invalid-ir", "clean":
        shutil.copy(ROOT / "test" / "inputs" / f"{kind}.mlir", tmp_path / "cases")
    said = run(ROOT / "bench" / "rediscovery.py", tmp_path / "cases", tmp_path / "campaign",
               "--loopfuzz", BIN / "loopfuzz").stdout
    assert "crash.mlir: found at 7 s" in said and "invalid-ir.mlir: MISSED" in said
    assert "1 of 2 faults" in said
