"""A campaign loses nothing to kills, a full disk or damaged files.

LOOPFUZZ_KILLS sets the number of kills.
"""

import hashlib
import itertools
import json
import os
import random
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest
from conftest import BIN, INPUTS, plant_sample, read_summary

AIMED = ["--pass", "int-range-optimizations", "--pass", "affine-loop-unroll", "--empty-corpus"]
PLANTED = {"crash": "int-range-optimizations", "miscompile": "affine-loop-unroll",
           "invalid-ir": "expand-realloc"}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def working_in(out):
    """The programs, and their workers, of the commands that were started in this folder."""
    return [process for process in psutil.process_iter(["name", "cmdline", "cwd"])
            if process.info["name"].startswith("loopfuzz-") and process.info["cwd"] == str(out)]


def is_under_way(out):
    return any({"reduce", "-verbosity=0"}.intersection(process.info["cmdline"] or [])
               for process in working_in(out))


def whole_entries(out):
    return {path for path in out.glob("corpus/*/*")
            if hashlib.sha1(path.read_bytes()).hexdigest() == path.name}


def saved_findings(out):
    findings = read_summary(out)["findings"] if (out / "summary.json").exists() else []
    return {finding["signature"]: finding for finding in findings}


def assert_kept(out, entries, findings):
    assert whole_entries(out) >= entries and saved_findings(out).keys() >= findings.keys()
    files = [out / finding[key] for finding in saved_findings(out).values()
             for key in ("case", "test")]
    # The planted ones have no reproducer, and no protocol.
    files += [path for path in out.glob("samples/*.mlir") if '"protocol"' in path.read_text()]
    assert all(path.read_text().endswith("#-}\n") for path in files)


def kill_once(out, log, victim, is_fuzzing, rng):
    """Returns what had been saved by then, or None if the run ended before the kill."""
    with log.open("w") as errors, subprocess.Popen(
            [BIN / "loopfuzz", "fuzz", *AIMED, "--jobs=2", f"--seed={rng.randrange(999)}",
             f"--time={'1h' if is_fuzzing else 0}", f"--out={out}"],
            stdout=subprocess.DEVNULL, stderr=errors, start_new_session=True, cwd=out) as command:
        try:
            wait_for(lambda: is_under_way(out) or command.poll() is not None)
            time.sleep(rng.uniform(0, 2 if is_fuzzing else 0.5))
            saved = whole_entries(out), saved_findings(out)
            if victim == "group":
                os.killpg(command.pid, signal.SIGKILL)
            elif victim != "command":
                kill_member(command, victim, log, rng)
            assert command.poll() in (None, 0, -signal.SIGKILL), log.read_text()
            return saved if command.poll() != 0 else None
        finally:
            command.kill()


def kill_member(command, victim, log, rng):
    def members():
        with suppress(psutil.NoSuchProcess):
            programs = psutil.Process(command.pid).children()
            return programs if victim == "program" else [
                worker for program in programs for worker in program.children()]

    while command.poll() is None:
        with suppress(psutil.NoSuchProcess, IndexError):
            rng.choice(members() or []).kill()
            break
        time.sleep(0.005)
    if victim == "program":
        wait_for(lambda: "killed by SIGKILL" in log.read_text() or command.poll() is not None)
    time.sleep(0.3)


def test_kills_lose_nothing(loopfuzz, tmp_path):
    out, rng, kills = tmp_path / "out", random.Random(1), int(os.environ.get("LOOPFUZZ_KILLS", 6))
    kinds = itertools.cycle(itertools.product(["program", "command", "worker", "group"],
                                              [True, False]))
    while kills:
        victim, is_fuzzing = next(kinds)
        for kind in PLANTED:
            plant_sample(out, kind)
        saved = kill_once(out, tmp_path / "log", victim, is_fuzzing, rng)
        wait_for(lambda: not working_in(out))
        if saved:
            assert_kept(out, *saved)
            kills -= 1

    saved = whole_entries(out), saved_findings(out)
    assert "Resuming" in loopfuzz("fuzz", *AIMED, "--time=0.5s", "--out", out).stdout
    assert_kept(out, *saved)
    summary = read_summary(out)
    assert {(f["kind"], f["pass"]) for f in summary["findings"]} >= set(PLANTED.items())
    assert saved[0] and not summary["internal_errors"] and not list(out.rglob("*.partial"))
    assert whole_entries(out) == set(out.glob("corpus/*/*"))


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]).returncode:
        pytest.skip("may not mount a file system")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    with suppress(OSError), open(disk / "filler", "wb", buffering=0) as filler:
        while True:
            filler.write(bytes(1 << 16))


@pytest.mark.parametrize("seconds", ["1h", "0"])
def test_a_full_disk_is_named(loopfuzz, small_disk, seconds):
    out = small_disk / "out"
    flags = ["fuzz", *AIMED, "--jobs=1", f"--out={out}"]
    plant_sample(out, "invalid-ir")
    loopfuzz(*flags, "--time=0")
    plant_sample(out, "crash")
    with subprocess.Popen([BIN / "loopfuzz", *flags, f"--time={seconds}"], text=True, cwd=out,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as command:
        wait_for(lambda: is_under_way(out) if seconds == "0" else whole_entries(out))
        saved = whole_entries(out), saved_findings(out)
        fill(small_disk)
        said = command.stderr.read()
    assert command.returncode == 2 and "no space left" in said.lower() and str(out) in said
    wait_for(lambda: not working_in(out))
    assert_kept(out, *saved)
    assert "no space left" in loopfuzz(*flags, expect=2).stderr.lower()

    (small_disk / "filler").unlink()
    loopfuzz(*flags, "--time=0.1s")
    assert_kept(out, *saved)
    assert {"crash", "invalid-ir"} <= {finding["kind"] for finding in saved_findings(out).values()}
    assert whole_entries(out) == set(out.glob("corpus/*/*"))


def test_damaged_entries_and_samples_are_named(loopfuzz, tmp_path):
    corpus, case = tmp_path / "corpus/folding", (INPUTS / "clean.mlir").read_bytes()
    corpus.mkdir(parents=True)
    outdated = case.replace(b"affine.for", b"affine.fore")
    torn, whole, old = (corpus / hashlib.sha1(text).hexdigest()
                        for text in (case + b"\n", case, outdated))
    contents = {torn: case[:90], whole: case, old: outdated, corpus / "binary": b"\x7fELF\0",
                corpus / "deep": b"module {" * 5000, corpus / "large": case * 999}
    for path, content in contents.items():
        path.write_bytes(content)
    plant_sample(tmp_path, "crash")
    (tmp_path / "samples/miscompile_1_1_1.mlir").write_bytes(case[:90])
    (tmp_path / "samples/my_notes_on_these.mlir").write_text("")

    said = loopfuzz("fuzz", "--pass=cse", "--time=0.5s", "--jobs=1", "--empty-corpus",
                    "--out", tmp_path).stderr
    for name, cause in [(torn.name, "truncated"), (old.name, "affine.fore"), ("binary", "binary ("),
                        ("deep", "nested deeper"), ("large", "larger"), ("miscompile_1", "line ")]:
        assert any(f"/{name}" in line and cause in line for line in said.splitlines()), said
    assert whole.name not in said
    contents[tmp_path / f"logs/damaged-{torn.name}"] = contents.pop(torn)
    assert all(path.read_bytes() == content for path, content in contents.items())
    assert "int-range-optimizations" in {f["pass"] for f in read_summary(tmp_path)["findings"]}


def test_samples_wait_for_a_tool_that_is_gone(loopfuzz, fake_opt, tmp_path):
    tool, out = fake_opt('exec mlir-opt "$@"'), tmp_path / "out"
    loopfuzz("fuzz", "--pass=cse", "--time=0", "--opt", tool, "--out", out)
    plant_sample(out, "crash")
    tool.unlink()
    assert str(tool) in loopfuzz("fuzz", "--time=0", "--out", out, expect=2).stderr
    assert len(list(out.glob("samples/*"))) == 1


def test_the_summary_may_gain_keys_but_not_a_format(loopfuzz, tmp_path):
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    for stored, expect, cause in [({**read_summary(tmp_path), "later": 1}, 0, "nothing has been"),
                                  ({"format": 2}, 2, "later"), ([], 2, "not a campaign's summary")]:
        (tmp_path / "summary.json").write_text(json.dumps(stored))
        assert cause in loopfuzz("fuzz", "--time=0", "--out", tmp_path, expect=expect).stderr


def test_the_samples_that_release_0_2_0_left_are_triaged(loopfuzz, tmp_path):
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    (tmp_path / "samples/miscompile_3f2a_2500_9c1d.mlir").write_text(
        (INPUTS / "miscompile.mlir").read_text())
    loopfuzz("fuzz", "--time=0", "--out", tmp_path)
    [finding] = read_summary(tmp_path)["findings"]
    assert (finding["kind"], finding["first_seen_seconds"]) == ("miscompile", 2.5)
