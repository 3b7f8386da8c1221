"""A tool given with --opt may print anything, hang, and start other programs."""

import json
import os
import signal
import subprocess
import time

import psutil
import pytest
from conftest import BIN, INPUTS, read_summary

# The tool is stock mlir-opt until it gets a pipeline and a function.
ON_A_CASE = ('ir=$(cat); [[ $ir == *func.func* && $* == *pipeline* ]] ||'
             ' exec mlir-opt "$@" <<<$ir\n')


def repro(loopfuzz, tool, **options):
    return json.loads(loopfuzz("repro", INPUTS / "clean.mlir", "--opt", tool, "--json",
                               **options).stdout)


@pytest.mark.parametrize("script, kind", [
    (r'[[ $1 == --version ]] && printf "\xff\n"; exec mlir-opt "$@"', "clean"),
    (ON_A_CASE + r'mlir-opt "$@" <<<$ir; printf "// \xff\n"', "clean"),
    (ON_A_CASE + r'printf "\xff\xfe"', "invalid-ir"),
    (ON_A_CASE + r'printf "error: \xff\n" >&2; exit 1', "declined"),
    (ON_A_CASE + r'printf "LLVM ERROR: \xff\n" >&2; kill -ABRT $$', "crash")])
def test_bytes_that_are_not_utf8(loopfuzz, fake_opt, script, kind):
    expect = int(kind in ("crash", "invalid-ir"))
    assert repro(loopfuzz, fake_opt(script), expect=expect)["kind"] == kind


@pytest.fixture
def hanging(fake_opt, tmp_path):
    """A wrapper whose children leave its process group and session, and a way to find them."""
    pids = tmp_path / "pids"
    pids.touch()
    sleep = f"sh -c 'echo $$ >>{pids}; exec sleep 600'"
    tool = fake_opt(f"{ON_A_CASE}echo $$ >>{pids}\n(setsid {sleep} &)\n"
                    f"timeout 600 {sleep} &\n{sleep}")
    return tool, lambda: list(map(int, pids.read_text().split()))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_wrapper_that_runs_out_of_time_leaves_no_children(run, hanging):
    tool, pids = hanging
    said = run("loopfuzz-case", "check", "--quick", f"--opt={tool}", INPUTS / "clean.mlir").stdout
    assert json.loads(said)["kind"] == "hang"
    assert len(pids()) >= 4 and not any(map(psutil.pid_exists, pids()))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_command_leaves_no_children_of_a_wrapper(hanging, stop):
    tool, pids = hanging
    with subprocess.Popen([BIN / "loopfuzz", "repro", INPUTS / "clean.mlir", "--opt", tool],
                          start_new_session=True) as command:
        wait_until(lambda: len(pids()) >= 4)
        os.killpg(command.pid, stop)
    wait_until(lambda: not any(map(psutil.pid_exists, pids())))


@pytest.mark.parametrize("noise", ["yes 'remark: all is well'", "tr '\\0' x </dev/zero"])
def test_a_crash_is_found_amid_200_mb(fake_opt, noise):
    half = f"{noise} | head -c 100000000 >&2\n"
    tool = fake_opt(f"{ON_A_CASE}{half}printf '\\nLLVM ERROR: lost\\n #0 0x1 culprit()\\n' >&2\n"
                    f"{half}exit 1")
    with subprocess.Popen([BIN / "loopfuzz-case", "check", f"--opt={tool}", INPUTS / "clean.mlir"],
                          stdout=subprocess.PIPE) as command:
        assert json.load(command.stdout)["signature"] == "crash: lost in culprit"
        usage = os.wait4(command.pid, 0)[2]
    assert usage.ru_maxrss < 190_000 and usage.ru_utime < 20


def test_cpu_seconds_include_the_tool(loopfuzz, fake_opt, tmp_path):
    times = tmp_path / "times"
    tool = fake_opt(f'TIMEFORMAT=%U\n{{ time for ((i = 0; i < 50000; i++)); do :; done; }}'
                    f' 2>>{times}\nexec mlir-opt "$@"')
    loopfuzz("fuzz", "--pass=cse", "--time=3s", "--jobs=1", "--empty-corpus", "--opt", tool,
             "--out", tmp_path / "out")
    summary = read_summary(tmp_path / "out")
    least = min(map(float, times.read_text().split()))
    assert summary["cpu_seconds"] >= summary["executions"] * least > 0
