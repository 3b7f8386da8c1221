"""`loopfuzz report --coverage`. To keep it short, only one small pass is compiled with counters."""

import re
import shutil
from argparse import ArgumentParser

import pytest
from conftest import INPUTS, regression, with_source

from loopfuzz.builds.mlir import source_tree
from loopfuzz.campaign.folder import Campaign
from loopfuzz.cases import case_tool
from loopfuzz.commands import report
from loopfuzz.coverage import pass_lines
from loopfuzz.coverage.sources import find_starts

pytestmark = with_source

CRASH = regression("unroll-up-to-factor-asserts-on-empty-loop.mlir")
PASS = "affine-loop-unroll"
NO_LOOP = f"// pipeline: func.func({PASS})\nfunc.func @f() {{\n  return\n}}\n"


@pytest.fixture(autouse=True)
def one_source(monkeypatch):
    monkeypatch.setattr(pass_lines, "helper_sources", lambda tree: [])
    monkeypatch.setattr(pass_lines, "own_sources", lambda: [INPUTS / "no_passes.cpp"])


def missed_text(lines):
    return "\n".join(file.read_text().split("\n")[number - 1] for file, number in lines.missed)


def test_each_pass_of_the_catalog_has_a_source():
    starts = find_starts(source_tree(), case_tool.catalog())
    assert set(starts) == set(case_tool.catalog())
    assert starts["affine-loop-fusion"].files[0].name == "LoopFusion.cpp"
    assert starts["affine-cfg"].files[0].name == "AffineCFG.cpp"


def test_a_crashing_case_counts_and_loses_nothing(tmp_path):
    plain, broken = tmp_path / "plain.mlir", tmp_path / "broken.mlir"
    plain.write_text(NO_LOOP)
    broken.write_text("not IR")
    nothing, idle, crash, both = (
        pass_lines.measure(paths, [PASS], jobs=1).passes[PASS]
        for paths in ([broken, tmp_path / "gone"], [plain], [CRASH], [CRASH, plain]))
    assert nothing.reached == 0 < idle.reached
    assert "loopUnrollUpTo" in missed_text(idle) and "loopUnrollUpTo" not in missed_text(crash)
    assert both.missed == idle.missed & crash.missed
    # The function that only makes the pass is not the pass's to call.
    assert "make_unique" not in missed_text(nothing)


def test_the_page_shows_each_pass_and_its_missed_lines(tmp_path, capsys):
    campaign = Campaign(tmp_path, tmp_path)
    campaign.summary.passes = {PASS: {"executions": 4, "changed": 1}, "theirs": {"executions": 1}}
    campaign.save()
    (tmp_path / "corpus/conversion").mkdir(parents=True)
    (tmp_path / "corpus/conversion/0a1b").write_text(NO_LOOP)
    shutil.copy(INPUTS / "clean.mlir", tmp_path / "corpus/conversion")
    parser = ArgumentParser()
    report.add_arguments(parser)
    assert report.run(parser.parse_args([str(tmp_path), "--coverage"])) == 0

    share, lines = re.search(r"2 cases reach (\S+)% of the (\d+) lines of 1 pass",
                             capsys.readouterr().out).groups()
    page = (tmp_path / "report.html").read_text()
    row = re.findall(r"<td.*?>(.*?)</td>", re.search(f"<tr><td>{PASS}.*?</tr>", page, re.S)[0])
    assert (row[3], row[-3], row[-1]) == ("25%", lines, f"{float(share):.0f}%")
    assert 0 < float(share) < 100
    assert "LoopUnroll.cpp" in page and "source not known" in page
