import json
import re
from collections import Counter
from pathlib import Path

import pytest
from conftest import BIN

STOCK_OPT = BIN.parent / "llvm-bin" / "mlir-opt"
OUR_PASSES = {"affine-cfg", "fold-memref-dim", "gpu-map-forall", "convert-affine-to-gpu-launch"}

AFFINE_OPS = """apply delinearize_index dma_start dma_wait for if linearize_index load max min
    parallel prefetch store vector_load vector_store yield"""
SCF_OPS = """condition execute_region for forall forall.in_parallel if index_switch parallel reduce
    reduce.return while yield"""
MEMREF_OPS = """alloc alloca alloca_scope assume_alignment atomic_rmw cast collapse_shape copy
    dealloc dim dma_start dma_wait expand_shape extract_strided_metadata generic_atomic_rmw
    get_global global load memory_space_cast prefetch rank realloc reinterpret_cast reshape store
    subview transpose view"""
RARER_KINDS = [
    r"memref<[\dx]*vector<", r"vector<\d+x\d+x", "vector.maskedstore", "permutation_map", "xf16>",
    "vector.shuffle", "tensor.expand_shape", r"index\.\w+ %", r"memref\.dim .*memref<\*x",
    "#gpu.warp<", "#gpu.lane<", "ub.unreachable", r"^  %\w+ = ", r"case 42949672\d\d"]


def generate(run, folder, count, seed, *arguments):
    run("loopfuzz-case", "generate", "--count", count, "--seed", seed, "--out", folder, *arguments)
    return sorted(folder.glob("*.mlir"))


def ir_of(path):
    return path.read_text().split("{-#")[0]


def pass_of(path):
    return path.stem.split("-", 1)[1]


@pytest.fixture(name="catalog", scope="module")
def catalog_fixture(run):
    entries = json.loads(run("loopfuzz-case", "catalog").stdout)["passes"]
    return {entry["name"]: entry["target"] for entry in entries}


@pytest.fixture(name="cases", scope="module")
def cases_fixture(run, tmp_path_factory):
    return generate(run, tmp_path_factory.mktemp("cases"), 1000, 1)


def test_cases_differ_and_pass_the_stock_verifier(run, cases):
    programs = [ir_of(path) for path in cases]
    assert len(set(programs)) == 1000
    run(STOCK_OPT, "--split-input-file", input="// -----\n".join(programs))


def test_the_seed_alone_decides(run, cases, tmp_path):
    def texts(paths):
        return [path.read_text() for path in paths]

    assert texts(generate(run, tmp_path / "same", 300, 1)) == texts(cases[:300])
    assert not set(texts(generate(run, tmp_path / "other", 60, 2))) & set(texts(cases))


def test_each_stock_pass_ends_the_pipelines_of_its_cases(cases, catalog):
    assert set(catalog.values()) == {"conversion", "raising", "folding", "gpu-mapping", "loops"}
    assert {pass_of(path) for path in cases} == set(catalog) - OUR_PASSES
    for path in cases:
        pipeline = re.search(r'pipeline: "(.*)"', path.read_text())[1]
        names = re.findall(r"[\w.-]+", re.sub(r"{.*?}", "", pipeline))
        assert names[-1] == pass_of(path)
        assert not OUR_PASSES & set(names)


def test_the_three_dialects_and_the_rarer_kinds_are_covered(run, tmp_path):
    text = "".join(map(ir_of, generate(run, tmp_path, 3000, 3)))
    used = set(re.findall(r"(?:affine|scf|memref)\.[a-z_.]+", text))
    for dialect, ops in (("affine", AFFINE_OPS), ("scf", SCF_OPS), ("memref", MEMREF_OPS)):
        assert {f"{dialect}.{op}" for op in ops.split()} <= used
    assert [kind for kind in RARER_KINDS if not re.search(kind, text, re.M)] == []


def test_nearly_all_programs_are_defined(run, cases, tmp_path):
    joined = tmp_path / "all.mlir"
    joined.write_text("// -----\n".join(map(ir_of, cases)))
    lines = run("loopfuzz-case", "compare", "--quick", joined).stdout.splitlines()
    assert Counter(json.loads(line)["result"] for line in lines)["refines"] >= 950


def test_each_pass_takes_its_options_and_acts(run, catalog, tmp_path):
    per_pass = 20
    paths = generate(run, tmp_path, per_pass * len(catalog), 4,
                     *(f"--pass={name}" for name in catalog))
    lines = run("loopfuzz-case", "check", "--quick", *paths).stdout.splitlines()
    outcomes = [json.loads(line) for line in lines]
    assert [outcome["detail"] for outcome in outcomes if outcome["kind"] == "bad-input"] == []
    changed = Counter(pass_of(Path(outcome["file"])) for outcome in outcomes if outcome["changed"])
    assert [name for name in catalog if changed[name] < per_pass / 5] == []


def test_a_target_selects_its_passes(run, catalog, tmp_path):
    assert {pass_of(path) for path in generate(run, tmp_path, 20, 1, "raising")} == {
        name for name, target in catalog.items() if target == "raising"} - OUR_PASSES


@pytest.mark.parametrize("arguments, cause", [
    (["tiling"], "no target 'tiling'"),
    (["--pass", "tile"], "no pass 'tile'"),
    (["--pass", "cse", "loops"], "'cse' is not in the target 'loops'"),
])
def test_a_wrong_name_is_an_error(run, tmp_path, arguments, cause):
    assert cause in run("loopfuzz-case", "generate", "--out", tmp_path, *arguments, expect=2).stderr
