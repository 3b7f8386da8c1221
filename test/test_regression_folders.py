"""A folder of regressions may be grouped by pass, flat as in release 0.2.0, or a mix of both."""

import json
import re

import pytest
from conftest import INPUTS, ROOT, on_debians_mlir, plant_sample, read_summary

from loopfuzz.regressions.known import Regression, list_tests

LAYOUTS = {
    "flat": {"crash": "crash.mlir", "miscompile": "miscompile.mlir"},
    "mixed": {"crash": "crash.mlir", "miscompile": "affine-loop-unroll/miscompile.mlir"},
    "by-topic": {"crash": "crash.mlir", "miscompile": "wrong-code/miscompile.mlir"},
}


@pytest.fixture(scope="module")
def campaign(loopfuzz, tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign")
    for kind in "crash", "miscompile", "invalid-ir":
        plant_sample(folder, kind)
    loopfuzz("fuzz", "--time=0", "--out", folder)
    return folder


@pytest.fixture(scope="module")
def findings(campaign):
    return {finding["kind"]: finding for finding in read_summary(campaign)["findings"]}


@pytest.fixture(params=LAYOUTS)
def known(request, campaign, findings, tmp_path):
    """It knows the crash and the miscompile, and has its layout's name."""
    folder = tmp_path / request.param
    for kind, place in LAYOUTS[request.param].items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes((campaign / findings[kind]["test"]).read_bytes())
    return folder


def test_the_projects_regressions_are_grouped_by_pass():
    tests = list(map(Regression.read, list_tests(ROOT / "regressions")))
    assert [test.path for test in tests if test.pass_name
            and test.path.parent != ROOT / "regressions" / test.pass_name] == []
    assert len({test.path.name for test in tests}) == len(tests) > 0


@on_debians_mlir
def test_every_command_reads_every_layout(loopfuzz, campaign, known):
    places, flag = LAYOUTS[known.name], f"--regressions={known}"
    stored = {path: path.read_bytes() for path in list_tests(known)}
    for kind, place in places.items():
        said = loopfuzz("repro", INPUTS / f"{kind}.mlir", flag, expect=1).stdout
        assert f"known as:  {known / place}\n" in said

    assert "3 findings, 1 of them new" in loopfuzz("fuzz", "--time=0", "--out", campaign,
                                                   flag).stdout
    loopfuzz("report", campaign, flag)
    page = (campaign / "report.html").read_text()
    assert {*re.findall("known as <a [^>]*>(.*?)<", page)} == {"crash.mlir", "miscompile.mlir"}

    assert "2 open" in loopfuzz("recheck", flag).stdout
    gated = loopfuzz("gate", "--time=0", "--json", "--corpus", known / "none", flag).stdout
    assert {finding["test"] for finding in json.loads(gated)["still_open"]} == set(map(str, stored))
    assert {path: path.read_bytes() for path in list_tests(known)} == stored


def test_promote_groups_by_pass_where_the_folder_does(loopfuzz, campaign, findings, known):
    before, new = set(list_tests(known)), findings["invalid-ir"]
    loopfuzz("promote", campaign / new["test"], "--name=new", "--regressions", known)
    home = known / new["pass"] if known.name == "mixed" else known
    assert set(list_tests(known)) - before == {home / "new.mlir"}


def test_a_name_stands_for_one_regression_in_any_layout(loopfuzz, campaign, findings, known):
    promote = ["promote", campaign / findings["invalid-ir"]["test"], "--regressions", known]
    test = known / LAYOUTS[known.name]["miscompile"]
    assert f"{test} exists" in loopfuzz(*promote, "--name=miscompile", expect=2).stderr
    loopfuzz(*promote, "--same-as", known / "miscompile.mlir")
    assert findings["invalid-ir"]["signature"] in Regression.read(test).open_signatures
