import shutil
import signal
import subprocess

import psutil
import pytest
from conftest import BIN, INPUTS, ROOT, read_summary, with_source

TARGETS = ["conversion", "raising", "folding", "gpu-mapping", "loops"]
AIMED = ["--pass", "int-range-optimizations", "--pass", "affine-loop-unroll",
         "--jobs", 1, "--seed", 1]


@pytest.fixture
def known(tmp_path):
    folder = tmp_path / "known"
    folder.mkdir()
    return folder


@pytest.fixture
def seeds(loopfuzz, tmp_path):
    """A seed corpus with a crash and a miscompile, so that no test waits for luck."""
    loopfuzz("corpus", "add", INPUTS, "--corpus", tmp_path / "seeds")
    return tmp_path / "seeds"


def test_from_a_campaign_to_known_regressions(loopfuzz, lit, tmp_path, seeds, known):
    out = tmp_path / "a campaign"
    flags = [*AIMED, "--out", out, "--corpus", seeds, "--regressions", known, "--fail-on-new"]
    said = loopfuzz("fuzz", "--time", "5s", *flags, expect=1).stdout
    first = read_summary(out)
    assert {("crash", "int-range-optimizations"), ("miscompile", "affine-loop-unroll")} <= {
        (finding["kind"], finding["pass"]) for finding in first["findings"]}
    assert first["executions"] == sum(t["executions"] for t in first["targets"].values()) > 0
    assert set(first["targets"]) == {"folding", "loops"} and not first["internal_errors"]
    for finding in first["findings"]:
        assert str(out / finding["test"]) in said and (out / finding["case"]).exists()
    assert list(lit(out / "tests").values()) == ["XFAIL"] * len(first["findings"])

    loopfuzz("promote", out, "--regressions", known)
    loopfuzz("fuzz", "--time", "0", *flags, expect=0)
    assert all(finding["known"] for finding in read_summary(out)["findings"])

    assert "Resuming" in loopfuzz("fuzz", "--time", "2s", *flags[:-1]).stdout
    second = read_summary(out)
    assert second["executions"] > first["executions"]
    assert second["history"][-1][1:] == [second["executions"], second["edges"]]
    assert all(list(column) == sorted(column) for column in zip(*second["history"]))
    signatures = [finding["signature"] for finding in second["findings"]]
    assert len(signatures) == len(set(signatures)) >= len(first["findings"])


def test_a_campaign_counts_what_each_rule_excuses(loopfuzz, tmp_path):
    (tmp_path / "seeds/any").mkdir(parents=True)
    (tmp_path / "seeds/any/seed.mlir").write_text("""// pipeline: builtin.module(canonicalize)
        func.func @f(%n: index) -> index {
          %parts:2 = affine.delinearize_index %n into (1, 3) : index, index
          return %parts#0 : index
        }""")
    loopfuzz("fuzz", "--pass=canonicalize", "--time=1s", "--jobs=1", "--corpus=seeds", cwd=tmp_path)
    assert read_summary(tmp_path / "campaign")["excused"]["false-bound"]["canonicalize"]
    example = tmp_path / "campaign/logs/excused-false-bound-canonicalize.mlir"
    assert "Excused by the rule false-bound" in loopfuzz("repro", example).stdout
    loopfuzz("report", "campaign", cwd=tmp_path)
    assert "<td>false-bound</td>" in (tmp_path / "campaign/report.html").read_text()


def test_one_regression_can_list_several_signatures(loopfuzz, tmp_path, known):
    for kind in "crash", "invalid-ir":
        loopfuzz("reduce", INPUTS / f"{kind}.mlir", "-o", tmp_path / f"{kind}.mlir")
    loopfuzz("promote", tmp_path / "crash.mlir", "--name", "cause", "--regressions", known)
    assert "exists" in loopfuzz("promote", tmp_path / "invalid-ir.mlir", "--name", "cause",
                                "--regressions", known, expect=2).stderr
    loopfuzz("promote", tmp_path / "invalid-ir.mlir", "--same-as", known / "cause.mlir",
             "--regressions", known)
    assert (known / "cause.mlir").read_text().count("// OPEN:") == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_campaign_leaves_no_process_and_resumes(loopfuzz, tmp_path, stop):
    flags = ["--pass", "cse", "--jobs", "1", "--out", str(tmp_path), "--empty-corpus"]
    with subprocess.Popen([BIN / "loopfuzz", "fuzz", "--time", "1h", *flags],
                          stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "executions" in line and ": 0 exec" not in line)
        assert "another campaign" in loopfuzz("fuzz", *flags, expect=2).stderr
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        process.stdout.read()
    assert process.returncode == (0 if stop == signal.SIGINT else -stop)
    _, alive = psutil.wait_procs(family, timeout=5)
    assert family and all(member.status() == psutil.STATUS_ZOMBIE for member in alive)
    assert "Resuming" in loopfuzz("fuzz", "--time", "1s", *flags).stdout


def test_a_campaign_on_another_tool(loopfuzz, fake_opt, tmp_path):
    tool = fake_opt('ir=$(cat); [[ $ir == *affine.* && $* == *pipeline* ]] && kill -ABRT $$\n'
                    'exec mlir-opt "$@" <<<$ir')
    flags = ["--pass", "lower-affine", "--time", "2s", "--jobs", 1, "--out", tmp_path / "out"]
    loopfuzz("fuzz", "--opt", tool, *flags)
    assert "crash" in {finding["kind"] for finding in read_summary(tmp_path / "out")["findings"]}
    assert "another --out" in loopfuzz("fuzz", *flags, expect=2).stderr


@pytest.mark.parametrize("flags, cause", [
    (["--time", "soon"], "not a time"), (["--jobs", "0"], "at least 1"),
    (["everything"], "not one of"), (["--pass", "nope"], "no pass 'nope'"),
    (["--pass", "canonicalise"], "did you mean canonicalize?"),
    (["loops", "--pass", "cse"], "cse is in the target folding")])
def test_bad_options(loopfuzz, tmp_path, flags, cause):
    assert cause in loopfuzz("fuzz", "--out", tmp_path, *flags, expect=2).stderr


def test_a_mistyped_folder_is_named(loopfuzz, tmp_path):
    said = loopfuzz("fuzz", "--time", "0", "--corpus", "seds", "--regressions", "knwon",
                    cwd=tmp_path).stderr
    assert "--corpus seds is not a folder" in said and "--regressions knwon is not" in said


@pytest.mark.parametrize("kind", ["crash", "miscompile", "invalid-ir"])
def test_a_target_aborts_on_a_new_finding_and_survives_a_known_one(run, loopfuzz, known, kind):
    case = INPUTS / f"{kind}.mlir"
    command = ["loopfuzz-loops", f"--regressions={known}", f"-artifact_prefix={known}/", case]
    assert f"SUMMARY: {kind}: " in run(*command, expect=77).stderr
    loopfuzz("reduce", case, "-o", known / "known.mlir")
    run(*command, expect=0)


@with_source
@pytest.mark.parametrize("target", TARGETS)
def test_a_target_runs_its_seed_corpus(run, tmp_path, target):
    corpus = shutil.copytree(ROOT / "corpus" / target, tmp_path / "corpus")
    log = run(f"loopfuzz-{target}", "-runs=0", f"-artifact_prefix={tmp_path}/", corpus).stderr
    assert int(log.split("INITED cov: ")[1].split()[0]) > 1000


def test_a_target_leaves_reduction_to_the_command(run):
    said = run("loopfuzz-loops", "-minimize_crash=1", INPUTS / "crash.mlir", expect=2).stderr
    assert "loopfuzz reduce" in said


def test_corpus_add_sorts_splits_and_skips(loopfuzz, tmp_path):
    plain = (INPUTS / "clean.mlir").read_text().split("\n", 1)[1]
    mixed = tmp_path / "mixed.mlir"
    mixed.write_text(f"{plain}// -----\nfunc.func @broken(\n// -----\n// only a comment\n")
    command = ["corpus", "add", mixed, INPUTS / "crash.mlir", "--corpus", tmp_path / "corpus"]
    assert "mixed.mlir:11" in loopfuzz(*command).stderr
    assert sorted(path.parent.name for path in (tmp_path / "corpus").rglob("*.mlir")) == [
        "any", "folding"]
    assert "2 were there already" in loopfuzz(*command).stdout
