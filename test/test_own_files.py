"""No command deletes or overwrites a file that it cannot show to be its own."""

import hashlib
import json
import shutil

import pytest
from conftest import INPUTS, ROOT, plant_sample, read_summary, with_source

CONFIG_OF_0_2_0 = """import os
import sys

os.environ.setdefault("LOOPFUZZ_BUILD", '/gone/build')
sys.path.insert(0, "/gone/it's/python")

from loopfuzz.lit_suite import configure

configure(config, "campaign")
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return {folder / name: text.encode() for name, text in files.items()}


@pytest.mark.parametrize("name, text", [
    ("tests/lit.cfg.py", "config.name = 'mine'\n"), ("tests/a.mlir", ""), ("findings/a", ""),
    ("logs/folding-0.log", "mine"), ("shards/run-1/0/data", "mine"),
    ("summary.json", '{"format": 1, "sales": 3}')])
def test_fuzz_leaves_a_users_folder_as_it_is(loopfuzz, tmp_path, name, text):
    mine = put(tmp_path, {name: text})
    said = loopfuzz("fuzz", "--pass=cse", "--time=0.1s", "--out=.", cwd=tmp_path, expect=2).stderr
    assert "is not a campaign's" in said and contents(tmp_path) == mine


def test_a_campaign_spares_what_a_user_puts_into_its_folder(loopfuzz, tmp_path):
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    case = (INPUTS / "crash.mlir").read_text()
    mine = put(tmp_path, dict.fromkeys([
        ".video.partial", "tests/.notes.12.partial", "samples/download.partial", "report.html",
        "samples/my_case_1_a.mlir", "logs/damaged-crash_1_1_1.mlir"], case))
    mine |= put(tmp_path, {"tests/lit.cfg.py": CONFIG_OF_0_2_0 + "config.name = 'mine'"})
    left = put(tmp_path, {".summary.json.12.partial": "", "samples/crash_1_1_1.mlir": "func.func"})
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    assert "not written by loopfuzz" in loopfuzz("report", tmp_path, expect=2).stderr
    now = contents(tmp_path)
    assert mine.items() <= now.items() and not left.keys() & now.keys()
    assert now[tmp_path / "logs/damaged-crash_1_1_1-2.mlir"] == b"func.func"

    (tmp_path / "report.html").unlink()
    for _ in range(2):
        loopfuzz("report", tmp_path)


@pytest.mark.parametrize("edited", [None, "case", "test"])
def test_a_better_case_replaces_only_an_unedited_finding(loopfuzz, tmp_path, edited):
    plant_sample(tmp_path, "miscompile")
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    summary = read_summary(tmp_path)
    [finding] = summary["findings"]
    finding["ops"] = 99
    (tmp_path / "summary.json").write_text(json.dumps(summary))
    path = tmp_path / finding[edited or "test"]
    text = path.read_text() + ("// CAUSE: an hour's work\n" if edited else "")
    path.write_text(text)
    plant_sample(tmp_path, "miscompile")
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    assert path.read_text() == text
    assert (read_summary(tmp_path)["findings"][0]["ops"] == 99) == bool(edited)

    # Nor is the file lost when the summary no longer lists it.
    (tmp_path / "summary.json").unlink()
    plant_sample(tmp_path, "miscompile")
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    assert text.encode() in contents(tmp_path).values()


def test_a_folder_of_0_2_0_resumes_and_gets_a_portable_suite(loopfuzz, lit, tmp_path):
    plant_sample(tmp_path, "crash")
    flags = ["--pass=cse", "--empty-corpus", "--jobs=1", "--out", tmp_path]
    loopfuzz("fuzz", "--time=0", *flags)
    summary = read_summary(tmp_path)
    del summary["unjudged"]
    summary.update(runs=1, executions=7, passes={
        "cse": {"executions": 4, "changed": 4, "unchecked": 4},
        "sccp": {"executions": 3, "changed": 0, "declined": 3}})
    put(tmp_path, {"summary.json": json.dumps(summary), "tests/lit.cfg.py": CONFIG_OF_0_2_0})
    said = loopfuzz("fuzz", "--time=0", "--out", tmp_path).stderr
    assert "sccp was never judged" in said and "cse" not in said
    assert list(lit(tmp_path / "tests").values()) == ["XFAIL"]
    assert "Resuming" in loopfuzz("fuzz", "--time=0.1s", *flags).stdout


@with_source
def test_prune_removes_only_entries(loopfuzz, tmp_path):
    folder = tmp_path / "conversion"
    case = (ROOT / "corpus/conversion/lower-affine-1.mlir").read_text()
    mine = put(folder, {
        "README": "Seeds.\n", "README.md": "Seeds.\n", ".git/HEAD": "ref: main\n", "empty": "",
        ".git/copy.mlir": case, "a.mlir.orig": case, "notes/plan.txt": "More.\n", "0" * 40: "x",
        "test.mlir": "// RUN: true\n" + case, "sketch.mlir": "func.func private @f()\n",
        "target.mlir": case})
    (folder / "link.mlir").symlink_to("target.mlir")
    own = put(folder, dict.fromkeys([
        "a.mlir", "b.mlir", "batch/c.mlir", hashlib.sha1(case.encode()).hexdigest(),
        hashlib.sha256(case.encode()).hexdigest()[:16] + ".mlir"], case))
    said = loopfuzz("corpus", "prune", "--corpus", tmp_path, "--jobs=1").stdout
    now = contents(folder)
    assert mine.items() <= now.items() and folder / "link.mlir" in now
    assert len(own.keys() & now.keys()) == 1 and f"did not write it: {folder}/README\n" in said


def test_generate_keeps_the_cases_of_other_seeds(loopfuzz, tmp_path):
    def generate(seed, folder):
        loopfuzz("generate", "--count=3", "--pass=cse", "--seed", seed, "--out", tmp_path / folder)
        return contents(tmp_path / folder)

    first, both = generate(1, "shared"), generate(2, "shared")
    assert first.items() < both.items()
    assert sorted(both.values()) == sorted([*first.values(), *generate(2, "alone").values()])
    assert generate(1, "shared") == generate(2, "shared") == both


def test_promote_keeps_every_byte(loopfuzz, tmp_path):
    known, first, second = tmp_path / "known", tmp_path / "first.mlir", tmp_path / "second.mlir"
    text = b"\xef\xbb\xbf// RUN: loopfuzz repro %s\r\n// caf\xe9\r\n// SIGNATURES: 2\r\n// OPEN: a"
    first.write_bytes(text)
    second.write_bytes(text[:-1] + b"b\n")
    loopfuzz("promote", first, "--regressions", known)
    assert (known / first.name).read_bytes() == text

    shutil.copy(ROOT / "README.md", tmp_path)
    flags = [second, "--regressions", known, "--same-as"]
    said = loopfuzz("promote", *flags, tmp_path / "README.md", expect=2).stderr
    assert "not a regression" in said
    loopfuzz("promote", *flags, known / first.name)
    assert (known / first.name).read_bytes() == text + b"\r\n// OPEN: b"
