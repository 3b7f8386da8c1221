"""The scripts that the CI services run."""

import configparser
import os
import re
import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from conftest import BIN, INPUTS, ROOT, on_debians_mlir, plant_sample, read_summary, with_source

from loopfuzz.builds.mlir import source_tree
from loopfuzz.cases import case_tool
from loopfuzz.commands.options import TARGETS


@with_source
def test_scheduled_runs_carry_their_corpus_and_findings(run, tmp_path):
    script, state, regressions = ROOT / "ci/continuous.sh", tmp_path / "the state", tmp_path / "r"
    regressions.mkdir()

    def night(name, duration, kinds, expect):
        campaigns = tmp_path / name
        for number, kind in enumerate(kinds):
            run(script, "fuzz", state, campaigns / str(number), "--time", duration, "--jobs", 1,
                "--pass", "scf-forall-to-parallel", "--empty-corpus", "--seed", number)
            if kind:
                plant_sample(campaigns / str(number), kind)
        said = run(script, "merge", state, campaigns, regressions, expect=expect,
                   env={**os.environ, "GITHUB_STEP_SUMMARY": str(campaigns / "job.md")}).stderr
        suite = ElementTree.parse(campaigns / "junit.xml").find("testsuite")
        new = {case.get("name") for case in suite.findall("*[failure]")}
        assert f"New findings ({len(new)})" in (campaigns / "job.md").read_text()
        assert (campaigns / "0/report.html").exists()
        return new, said

    def entries(folder):
        return {path.read_text() for path in (folder / "corpus").rglob("*") if path.is_file()}

    first, _ = night("first", "1s", ["crash", "miscompile"], expect=1)
    assert first == {finding["signature"] for shard in (tmp_path / "first").glob("*/")
                     for finding in read_summary(shard)["findings"]} and len(first) >= 2
    kept = entries(state)
    assert kept and kept <= entries(tmp_path / "first/0") | entries(tmp_path / "first/1")

    fixed = state / "reported/fixed.mlir"
    fixed.write_text("// RUN: loopfuzz repro %s\n// OPEN: crash: gone\n"
                     + (INPUTS / "clean.mlir").read_text().replace("// pipeline:", "//")
                     + '{-# external_resources: {mlir_reproducer: {pipeline: '
                       '"builtin.module(cse)"}} #-}\n')
    second, said = night("second", "0", ["crash", "miscompile"], expect=0)
    assert not second and entries(tmp_path / "second/0") == kept
    assert "fixed: reported/fixed.mlir" in said and not fixed.exists()
    assert (state / "fixed/fixed.mlir").exists()

    (tmp_path / "second/summary.md").write_text("# My notes\n")
    assert "not written by" in run(script, "merge", state, tmp_path / "second", expect=2).stderr
    assert "nothing has been fuzzed" in night("third", "0", [None], expect=2)[1]

    assert "no shard" in run(script, "merge", state, regressions, expect=2).stderr


@with_source
def test_the_gate_script_gates_the_last_commit(run, tmp_path):
    checkout, results, job = tmp_path / "llvm project", tmp_path / "results", tmp_path / "job.md"
    (tmp_path / "regressions").mkdir()
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@localhost",
           "-c", "commit.gpgsign=false"]
    run("git", "init", checkout)

    def commit_and_gate(path, text, expect):
        (checkout / path).parent.mkdir(parents=True, exist_ok=True)
        (checkout / path).write_text(text)
        run(*git, "add", ".")
        run(*git, "commit", "-m", "Change a file")
        job.write_text("")
        run(ROOT / "ci/gate.sh", checkout, results, "--regressions", tmp_path / "regressions",
            "--jobs", 1, expect=expect, env={**os.environ, "GITHUB_STEP_SUMMARY": str(job)})
        return job.read_text()

    source = "mlir/lib/Transforms/CSE.cpp"
    text = (source_tree() / source).read_text()
    commit_and_gate(source, text, expect=2)
    assert "Nothing was gated" in commit_and_gate("clang/a.cpp", "int a;\n", expect=0)
    summary = commit_and_gate(source, f"// A comment.\n{text}", expect=0)
    assert summary == (results / "summary.md").read_text() and (results / "junit.xml").exists()
    assert "could not test" in commit_and_gate("mlir/lib/New.td", "def A;\n", expect=2)


@pytest.fixture(scope="module")
def bundle(run, tmp_path_factory):
    """What build.sh writes, moved. These flags leave the project's build as it is."""
    home = tmp_path_factory.mktemp("bundle")
    flags = "-O1 -gline-tables-only -fsanitize=address -fsanitize=fuzzer-no-link"
    run(ROOT / ".clusterfuzzlite/build.sh", cwd=ROOT, env={
        **os.environ, "LOOPFUZZ_BUILD": str(BIN.parent), "OUT": str(home / "out"),
        "CC": "clang-22", "CXX": "clang++-22", "CFLAGS": flags,
        "CXXFLAGS": f"{flags} -stdlib=libc++", "LIB_FUZZING_ENGINE": "-fsanitize=fuzzer"})
    yield (home / "out").replace(home / "moved")
    shutil.rmtree(home)


def run_as_service(run, target, *arguments, **options):
    """With nothing on PATH, and the target's options over settings that are unkind to it."""
    settings = configparser.ConfigParser()
    settings.read_string(target.with_suffix(".options").read_text())
    asan = ["detect_leaks=1", "detect_stack_use_after_return=1", "handle_abort=2", "handle_segv=2",
            *map("=".join, settings["asan"].items())]
    return run(target, *(f"-{key}={value}" for key, value in settings["libfuzzer"].items()),
               "-rss_limit_mb=2560", "-timeout=25", *arguments,
               env={"PATH": "", "ASAN_OPTIONS": ":".join(asan)}, **options)


@on_debians_mlir
def test_the_bundle_runs_elsewhere(run, loopfuzz, bundle, tmp_path):
    for name in TARGETS:
        target = bundle / f"loopfuzz-{name}"
        outside = re.findall(f"(\\S+) => (?!{re.escape(str(bundle))})", run("ldd", target).stdout)
        assert set(outside) <= {"libc.so.6", "libm.so.6", "libresolv.so.2"}
        (tmp_path / name).mkdir()
        # If this meets a real new finding, as a service's check would, make it a regression.
        run_as_service(run, target, "-seed=1337", "-runs=4", name, cwd=tmp_path)
        catalog = case_tool.catalog()
        assert {catalog[re.findall(r"[(,]([\w-]+)(?:{[^}]*})?\)+\"", made.read_text())[-1]]
                for made in (tmp_path / name).iterdir()} == {name}
        seeds = sorted(path for folder in (name, "any") for path in ROOT.glob(f"corpus/{folder}/*"))
        with zipfile.ZipFile(f"{target}_seed_corpus.zip") as archive:
            assert sorted(ROOT / member for member in archive.namelist()) == seeds
            some = [archive.extract(member, tmp_path) for member in archive.namelist()[:20]]
        run_as_service(run, target, *some, cwd=tmp_path)

    # It signs a crash as the project's own build does, and knows the regressions beside it.
    target, crash = bundle / "loopfuzz-conversion", INPUTS / "crash.mlir"
    assert len(list(bundle.glob("regressions/**/*.mlir"))) == len(
        list(ROOT.glob("regressions/**/*.mlir")))
    shutil.rmtree(bundle / "regressions")
    assert "SUMMARY: crash: " in run_as_service(run, target, crash, cwd=tmp_path, expect=1).stderr
    loopfuzz("reduce", crash, "-o", bundle / "regressions/known.mlir")
    run_as_service(run, target, crash, cwd=tmp_path)
