"""An installation, moved to a path with a space, in the hands of a user who cannot write to it."""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from conftest import BIN, INPUTS, ROOT, on_debians_mlir, read_summary, run

# One installation serves them all.
pytestmark = [pytest.mark.xdist_group("install"), on_debians_mlir]
NOBODY = 65534


def list_files(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def prefix():
    # Not pytest's own folder, which other users cannot enter.
    with tempfile.TemporaryDirectory() as scratch:
        os.chmod(scratch, 0o755)
        run("cmake", "--install", BIN.parent, "--prefix", f"{scratch}/first")
        moved = Path(scratch, "first").rename(f"{scratch}/my prefix")
        files = list_files(moved)
        yield moved
        assert list_files(moved) == files


class User:
    def __init__(self, prefix):
        self.home = Path(tempfile.mkdtemp(prefix="my home", dir=prefix.parent))
        self.environment = {"HOME": str(self.home), "PATH": f"{prefix}/bin:/usr/bin:/bin"}
        self.identity = {}
        if os.geteuid() == 0:
            os.chown(self.home, NOBODY, NOBODY)
            self.identity = {"user": NOBODY, "group": NOBODY, "extra_groups": []}

    def __call__(self, *command, expect=0, **variables):
        # Through env, so that the command is this user's and not the checkout's.
        result = run("env", *command, expect=expect, cwd=self.home, **self.identity,
                     env={**self.environment, **variables})
        return result.stdout + result.stderr

    def build(self, project, *definitions):
        self("cmake", "-G", "Ninja", "-S", project, "-B", "build", *definitions)
        self("cmake", "--build", "build")

    def fuzz_until_found(self, *options):
        """Short runs, so that a loaded machine takes longer but does not fail."""
        for _ in range(20):
            self("loopfuzz", "fuzz", "--time", "2s", "--jobs", 1, "--seed", 1, *options)
            if findings := read_summary(self.home / "campaign")["findings"]:
                return findings
        pytest.fail("nothing was found")


@pytest.fixture
def user(prefix):
    made = User(prefix)
    yield made
    shutil.rmtree(made.home)


def test_it_is_small_and_needs_neither_checkout_nor_cache(prefix):
    assert sum(path.lstat().st_size for path in prefix.rglob("*")) < 400e6
    [cache] = re.findall(r"^LOOPFUZZ_CACHE:\w+=(.*)", (BIN.parent / "CMakeCache.txt").read_text(),
                         re.M)
    assert run("grep", "-rlIF", "-e", f"{ROOT}/", "-e", cache, prefix, expect=1).stdout == ""
    for link in filter(Path.is_symlink, prefix.rglob("*")):
        assert link.exists() and (link.name == "llvm-bin" or prefix in link.resolve().parents)


def test_version_and_completion(user, prefix):
    [mlir] = re.findall(r"LLVM version (\S+)", user("loopfuzz-opt", "--version"))
    assert re.fullmatch(rf"loopfuzz [\d.]+ \(MLIR {mlir}\)\n", user("loopfuzz", "--version"))
    script = ('source "$0"; COMP_LINE=$1 COMP_POINT=${#1}; '
              '$(complete -p loopfuzz | sed -E "s/.*-F ([^ ]+).*/\\1/") loopfuzz; '
              'echo ${COMPREPLY[@]}')
    for line, words in {"loopfuzz rep": "repro report", "loopfuzz fuzz --emp": "--empty-corpus",
                        "loopfuzz fuzz gpu": "gpu-mapping"}.items():
        assert user("bash", "-c", script, prefix / "share/bash-completion/completions/loopfuzz",
                    line).strip() == words


def test_a_campaign_from_finding_to_regression(user, prefix, loopfuzz):
    findings = user.fuzz_until_found("--pass", "affine-loop-invariant-code-motion")
    assert any(finding["known"] for finding in findings)
    user("loopfuzz", "report", "campaign")
    assert "XFAIL" in user(prefix / "lib/loopfuzz/build/llvm-bin/lit", "-j1", "campaign/tests")

    shutil.copy(INPUTS / "crash.mlir", user.home)
    here = json.loads(loopfuzz("repro", INPUTS / "crash.mlir", "--json", expect=1).stdout)
    assert here["signature"] in user("loopfuzz", "repro", "crash.mlir", expect=1)
    user("loopfuzz", "reduce", "crash.mlir", "-o", "test.mlir")
    test = user.home / "test.mlir"
    test.write_text(test.read_text().replace("// OPEN: crash:", "// OPEN: crash: another"))
    user("loopfuzz", "promote", "test.mlir")
    assert "already known as " + str(user.home / ".local/share/loopfuzz/regressions") in user(
        "loopfuzz", "promote", "test.mlir")
    assert "known as:" in user("loopfuzz", "repro", "crash.mlir", expect=1)

    user("loopfuzz", "corpus", "add", "crash.mlir")
    assert len(list(user.home.glob(".local/share/loopfuzz/corpus/*/*"))) == 1 + len(
        list(prefix.glob("lib/loopfuzz/corpus/*/*")))


def test_the_gate_sets_up_in_the_users_cache(user):
    assert "typo.patch: No such file" in user("loopfuzz", "gate", "--patch", "typo.patch", expect=2)
    assert not (user.home / ".cache").exists()
    # This variable stops the set-up before it fetches or builds anything.
    output = user("loopfuzz", "gate", "--patch", "/dev/null", expect=2, LOOPFUZZ_LLVM_SRC="/")
    assert "LOOPFUZZ_LLVM_SRC is gone" in output
    assert f"could not set up {user.home}/.cache/loopfuzz/build-" in output


def test_the_example_finds_its_miscompile(user, prefix):
    example = prefix / "share/doc/loopfuzz/examples/single-trip"
    glue = (example / "CMakeLists.txt").read_text() + (example / "Fuzzer.cpp").read_text()
    assert len(glue.splitlines()) <= 15
    user("cp", "-r", example, "example")
    user.build("example")
    fuzzer = "--fuzzer", "build/my-fuzzer"
    smallest = min(user.fuzz_until_found("custom", *fuzzer), key=lambda finding: finding["ops"])
    assert {name for entry in user.home.glob("campaign/corpus/custom/*") for name in re.findall(
        r"([\w-]+)[{)]", entry.read_text().rpartition("pipeline:")[2])} == {"inline-single-trip"}
    assert "custom: added" in user("loopfuzz", "corpus", "merge", "campaign", *fuzzer)
    assert smallest["kind"] == "miscompile" and smallest["ops"] <= 8 and not smallest["known"]

    test, lit = f"campaign/{smallest['test']}", "build/my-fuzzer/llvm-bin/lit"
    assert "XFAIL" in user(lit, test)
    assert "unknown pass" in user("loopfuzz", "repro", test, expect=2)
    assert "give its --fuzzer" in user("loopfuzz", "fuzz", "--time", 0, expect=2)
    assert "not a fuzzer" in user("loopfuzz", "repro", test, "--fuzzer", "build", expect=2)
    assert smallest["signature"] in user("loopfuzz", "reduce", test, *fuzzer)
    user("mkdir", "regressions")
    user("loopfuzz", "promote", test, "--regressions", "regressions")

    source = user.home / "example/SingleTrip.cpp"
    source.write_text(source.read_text().replace("trips->ule(1)", "*trips == 1"))
    user("cmake", "--build", "build")
    assert "XPASS" in user(lit, test, expect=None)
    verdict = user("loopfuzz", "gate", *fuzzer, "--regressions", "regressions", "--time", 0)
    assert smallest["signature"] in verdict


def test_a_project_with_a_dialect_and_options(user):
    project = shutil.copytree(INPUTS / "own-dialect", user.home / "toy")
    advice = user("cmake", "-G", "Ninja", "-S", project, "-B", "other", expect=1,
                  CXX="g++")
    user.build(project, re.search(r"-DCMAKE_CXX_COMPILER=\S+", advice)[0])
    fuzzer = "--fuzzer", "build/toy-fuzzer"
    [finding] = [f for f in user.fuzz_until_found(*fuzzer, "--pass=toy-count")
                 if f["pass"] == "toy-count"]
    assert finding["signature"] == "crash: heap-buffer-overflow in CountPass::tally"
    assert "Toy/Toy.cpp:" in finding["detail"]
    assert "toy-count{bucket=3}" in (user.home / "campaign" / finding["test"]).read_text()

    # Only the fuzzer's own statement writes this op, and only its kernel says what it means.
    shutil.rmtree(user.home / "campaign")
    wrong, *_ = user.fuzz_until_found(*fuzzer, "--pass=toy-fold")
    assert (wrong["kind"], wrong["pass"]) == ("miscompile", "toy-fold")
    assert "toy.double" in (user.home / "campaign" / wrong["case"]).read_text()

    (user.home / "toy.mlir").write_text('"toy.op"() : () -> ()\n')
    assert "toy.op" in user("build/toy-fuzzer/bin/loopfuzz-opt", "toy.mlir", "--toy-count")
    user("loopfuzz-opt", "toy.mlir", expect=1)
    assert "'typo', which is neither" in user("loopfuzz", "fuzz", *fuzzer, expect=2,
                                              TOY_AFTER="typo")


def test_a_program_under_a_strange_name_says_so(tmp_path):
    (tmp_path / "fuzzer").symlink_to(BIN / "loopfuzz-case")
    assert "give --pass" in run(tmp_path / "fuzzer", expect=2).stderr
    run(tmp_path / "fuzzer", "--pass=cse", INPUTS / "clean.mlir")
