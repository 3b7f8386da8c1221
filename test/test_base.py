"""`--base` tells the findings that a build has brought in from those that it has inherited."""

import json

import pytest
from conftest import BIN, INPUTS, plant_sample, read_summary

MISCOMPILE = INPUTS / "miscompile.mlir"
# A tool in which affine-loop-unroll does nothing, and so nothing wrong.
WITHOUT_UNROLLING = ('[[ $* == *loop-unroll* ]] && set -- --allow-unregistered-dialect\n'
                     'exec mlir-opt "$@"')


@pytest.fixture
def repro(loopfuzz):
    return lambda base, file=MISCOMPILE, **options: json.loads(
        loopfuzz("repro", file, "--json", "--base", base, expect=1, **options).stdout)


def test_a_finding_is_introduced_only_if_the_base_passes_its_case(repro, fake_opt):
    assert repro(fake_opt(WITHOUT_UNROLLING))["introduced"] is True
    unreadable = fake_opt('grep -q func && echo "error: unknown op" >&2 && exit 1; true', "old")
    for base in BIN.parent, BIN.parent / "llvm-bin/mlir-opt", unreadable:
        assert repro(base)["introduced"] is False


def test_an_introduced_finding_speaks_for_a_report(repro, fake_opt):
    blocks = "".join(f"```\n{(INPUTS / f'{kind}.mlir').read_text()}```\n"
                     for kind in ("invalid-ir", "miscompile"))
    found = repro(fake_opt(WITHOUT_UNROLLING), "-", input=blocks)
    assert [entry["introduced"] for entry in found["candidates"]] == [False, True]
    assert found["kind"] == "miscompile"


def test_a_base_that_is_no_build_is_refused(loopfuzz, tmp_path):
    assert "has neither" in loopfuzz("repro", MISCOMPILE, "--base", tmp_path, expect=2).stderr
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/loopfuzz-case").touch()
    assert "another version of loopfuzz" in loopfuzz(
        "fuzz", "--base", tmp_path, "--out", tmp_path / "out", expect=2).stderr
    assert not (tmp_path / "out").exists()


def test_introduced_findings_come_first_and_fail_though_known(loopfuzz, fake_opt, tmp_path):
    for kind in "crash", "miscompile":
        plant_sample(tmp_path / "campaign", kind)
    loopfuzz("fuzz", "--time=0", cwd=tmp_path)
    loopfuzz("promote", "campaign", "--regressions=known", cwd=tmp_path)
    flags = ["fuzz", "--time=0", "--regressions=known", "--fail-on-new", "--markdown=summary.md"]
    loopfuzz(*flags, "--base", BIN.parent, cwd=tmp_path)

    said = loopfuzz(*flags, "--base", fake_opt(WITHOUT_UNROLLING), cwd=tmp_path, expect=1).stdout
    assert [(finding["kind"], finding["introduced"], finding["known"])
            for finding in read_summary(tmp_path / "campaign")["findings"]] == [
        ("miscompile", True, False), ("crash", False, True)]
    assert "1 are introduced" in said
    assert "## Introduced findings (1)" in (tmp_path / "summary.md").read_text()
    loopfuzz("report", "campaign", "--regressions=known", "--fail-on-new", cwd=tmp_path, expect=1)
    assert "Introduced findings (1)" in (tmp_path / "campaign/report.html").read_text()


def test_a_frequent_old_fault_hides_no_rare_new_one(loopfuzz, fake_opt, tmp_path):
    """Both have one signature, and the new one is the third failure, which is never sampled."""
    seeds = tmp_path / "seeds/any"
    seeds.mkdir(parents=True)
    for size, mark in enumerate(["old", "old", "rare"]):
        (seeds / f"{size}.mlir").write_text(
            f"// pipeline: cse\nfunc.func @{mark}() {{\n{'  ' * size}return\n}}\n")
    crashing = ('ir=$(cat); [[ $* == *pipeline* && $ir =~ @({}) ]] && kill -SEGV $$\n'
                'exec mlir-opt "$@" <<<$ir')
    loopfuzz("fuzz", "--pass=cse", "--time=3s", "--jobs=1", "--corpus=seeds", "--fail-on-new",
             "--opt", fake_opt(crashing.format("old|rare"), "new"),
             "--base", fake_opt(crashing.format("old"), "old"), cwd=tmp_path, expect=1)
    first = read_summary(tmp_path / "campaign")["findings"][0]
    assert first["introduced"] and "@rare" in (tmp_path / "campaign" / first["case"]).read_text()
