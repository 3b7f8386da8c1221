import json
import re
from collections import Counter

import pytest

from test_generator import STOCK_OPT, generate, ir_of, pass_of

FOREIGN_PROGRAMS = {
    "empty": "module {}",
    "declaration": "func.func private @elsewhere(i32) -> i32",
    "other-dialects": """
        func.func @scale(%t: tensor<?xf16>, %m: memref<4xvector<2xf32>>) -> tensor<?xf16> {
          %r = linalg.map ins(%t : tensor<?xf16>) outs(%t : tensor<?xf16>) (%x: f16, %o: f16) {
            %y = math.exp %x : f16
            linalg.yield %y : f16
          }
          return %r : tensor<?xf16>
        }""",
    "extreme-numbers": """
        func.func @far(%m: memref<4611686018427387904xi8>, %n: index, %wide: i128) -> i128 {
          affine.for %i = -3 to 4611686018427387904 step 2305843009213693952 {
            %v = affine.load %m[%i * 4611686018427387904 + %n] : memref<4611686018427387904xi8>
            affine.store %v, %m[%i floordiv 3] : memref<4611686018427387904xi8>
          }
          %c = arith.constant 170141183460469231731687303715884105727 : i128
          %sum = arith.addi %c, %wide : i128
          return %sum : i128
        }""",
    "unreachable-cycle": """
        func.func @stray(%m: memref<?xi32>) {
          return
        ^first:
          %a = arith.addi %b, %b : index
          %v = memref.load %m[%a] : memref<?xi32>
          cf.br ^second
        ^second:
          %b = arith.muli %a, %a : index
          cf.br ^first
        }""",
}


def mutate(run, folder, originals, count, *arguments):
    run("loopfuzz-case", "mutate", "--count", count, "--out", folder, *arguments, *originals)
    return sorted(folder.glob("*.mlir"))


def verify(run, paths):
    run(STOCK_OPT, "--split-input-file", input="// -----\n".join(map(ir_of, paths)))


@pytest.fixture(name="originals", scope="module")
def originals_fixture(run, tmp_path_factory):
    return generate(run, tmp_path_factory.mktemp("originals"), 290, 5)


@pytest.fixture(name="mutants", scope="module")
def mutants_fixture(run, originals, tmp_path_factory):
    return mutate(run, tmp_path_factory.mktemp("mutants"), originals, 290, "--rounds=4")


def test_mutants_are_new_and_valid(run, originals, mutants):
    verify(run, mutants)
    assert [pass_of(path) for path in mutants] == [pass_of(path) for path in originals]
    assert sum(ir_of(old) == ir_of(new) for old, new in zip(originals, mutants)) < 3


def test_the_seed_alone_decides(run, originals, mutants, tmp_path):
    again = mutate(run, tmp_path, originals, 290, "--rounds=4")
    assert [path.read_text() for path in again] == [path.read_text() for path in mutants]


def test_most_mutants_stay_defined(run, mutants, tmp_path):
    joined = tmp_path / "all.mlir"
    joined.write_text("// -----\n".join(map(ir_of, mutants)))
    lines = run("loopfuzz-case", "compare", "--quick", joined).stdout.splitlines()
    assert Counter(json.loads(line)["result"] for line in lines)["refines"] >= 0.9 * len(mutants)


def test_growth_is_bounded(run, originals, tmp_path):
    grown = mutate(run, tmp_path, originals, 6, "--rounds=150")
    verify(run, grown)
    terminators = r"yield|return|terminator|condition|reduce|in_parallel|cf\.|builtin.module"
    sizes = []
    for path in grown:
        generic = run(STOCK_OPT, "--mlir-print-op-generic", input=ir_of(path)).stdout
        names = re.findall(r'"(\w+\.[\w.]+)"\(', generic)
        sizes.append(sum(not re.search(terminators, name) for name in names))
    assert 60 < max(sizes) <= 150


def test_a_splice_brings_the_donors_code(run, tmp_path):
    host, donor = tmp_path / "host.mlir", tmp_path / "donor.mlir"
    host.write_text("func.func @host() { return }")
    donor.write_text("""
        func.func @donor(%m: memref<4xi32>, %x: i32) {
          affine.for %i = 0 to 4 {
            %bits = math.ctpop %x : i32
            affine.store %bits, %m[%i] : memref<4xi32>
          }
          return
        }""")
    mutants = mutate(run, tmp_path / "out", [host, donor], 40, "--splice=100", "--pass=cse")
    verify(run, mutants)
    assert any("@host" in ir and "math.ctpop" in ir for ir in map(ir_of, mutants))


@pytest.mark.parametrize("target_pass", ["affine-loop-fusion", "transform-interpreter"])
def test_any_ir_can_be_aimed_at_any_pass(run, tmp_path, target_pass):
    for name, program in FOREIGN_PROGRAMS.items():
        (tmp_path / f"{name}.mlir").write_text(program)
    mutants = mutate(run, tmp_path / "out", sorted(tmp_path.glob("*.mlir")), 200, "--rounds=3",
                     "--pass", target_pass)
    verify(run, mutants)
    assert all(target_pass in path.read_text() for path in mutants)
    assert len(set(map(ir_of, mutants))) > 190


@pytest.mark.parametrize("text, cause", [
    ("// pipeline: cse\nfunc.func @cut(", "line 2"),
    ("module {}", "has no pipeline"),
    ("// pipeline: symbol-dce\nmodule {}", "no pass 'symbol-dce'"),
])
def test_a_bad_case_is_an_error(run, tmp_path, text, cause):
    case = tmp_path / "case.mlir"
    case.write_text(text)
    assert cause in run("loopfuzz-case", "mutate", "--out", tmp_path, case, expect=2).stderr
