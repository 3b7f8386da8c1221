"""Campaigns on the real one-node Slurm that ci/with-slurm.sh starts."""

import os
import signal
import shutil
import socket
import subprocess
import time

import psutil
import pytest
from conftest import BIN, ROOT, plant_sample, read_summary, with_source

AIMED = ["--pass", "scf-forall-to-parallel", "--empty-corpus", "--seed", "1"]


@pytest.fixture(scope="module")
def cluster():
    """The environment in which Slurm's commands reach it."""
    if not shutil.which("sbatch"):
        pytest.skip("Slurm is not installed; `ci/with-slurm.sh true` installs it")
    if not socket.gethostbyname(socket.gethostname()).startswith("127."):
        pytest.skip("the host's name does not resolve to loopback")
    with subprocess.Popen([ROOT / "ci/with-slurm.sh", "sh", "-c", "echo $SLURM_CONF; cat"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as script:
        configuration = script.stdout.readline().strip()
        assert configuration
        daemons = psutil.Process(script.pid).children()
        assert {connection.laddr.ip[:4] for daemon in daemons
                for connection in daemon.connections() if connection.status == "LISTEN"} == {"127."}
        yield {**os.environ, "SLURM_CONF": configuration}
    assert not os.path.exists(configuration) and not any(d.is_running() for d in daemons)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def start(cluster, out, shards, duration):
    """Returns the command's process and the job's id, once every shard has started."""
    process = subprocess.Popen(
        [BIN / "loopfuzz", "fuzz", "--slurm", str(shards), "--time", duration, "--out", out,
         *AIMED], stdout=subprocess.PIPE, text=True, env=cluster)
    job = process.stdout.readline().split()[2]
    wait_until(lambda: len(list(out.glob("shards/*/*/summary.json"))) == shards)
    return process, job


@with_source
def test_a_cancelled_shard_loses_nothing(cluster, run, lit, tmp_path):
    out = tmp_path / "100%a campaign"
    process, job = start(cluster, out, 2, "10s")
    survivor, lost = sorted(out.glob("shards/*/*/"))
    plant_sample(survivor, "crash", seconds=3)
    plant_sample(survivor, "invalid-ir")
    plant_sample(lost, "crash", seconds=2)
    plant_sample(lost, "miscompile")
    wait_until(lambda: read_summary(lost)["executions"])
    saved = read_summary(lost)["executions"]
    run("scancel", f"{job}_1", env=cluster)
    said = process.communicate()[0]
    assert process.returncode == 0

    summary = read_summary(out)
    assert "CANCELLED" in (out / "logs" / f"slurm-{job}_1.log").read_text()
    assert {"crash", "invalid-ir", "miscompile"} <= {f["kind"] for f in summary["findings"]}
    signatures = [finding["signature"] for finding in summary["findings"]]
    assert len(signatures) == len(set(signatures))
    assert list(lit(out / "tests").values()) == ["XFAIL"] * len(signatures)
    of_shards = [int(line.split()[2].replace(",", ""))
                 for line in said.splitlines() if line.startswith("Shard ")]
    assert of_shards[0] > 0 and of_shards[1] >= saved
    assert summary["executions"] == sum(of_shards) == summary["history"][-1][1]
    assert any((out / "corpus/conversion").iterdir())
    assert not (out / "shards").exists() and not any((out / "samples").iterdir())


def test_shards_outlive_the_command_and_an_interrupt_cancels_them(cluster, run, loopfuzz, tmp_path):
    process, job = start(cluster, tmp_path, 1, "1h")
    process.kill()
    process.communicate()
    plant_sample(tmp_path / "shards/run-1/0", "crash")
    assert "cannot tell yet" in loopfuzz("report", tmp_path, "--fail-on-new", expect=2).stderr

    with subprocess.Popen([BIN / "loopfuzz", "fuzz", "--time", "0", "--out", tmp_path],
                          stdout=subprocess.PIPE, text=True, env=cluster) as process:
        assert f"Job {job}: 1 of 1" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.stdout.read()
    assert process.returncode == 0 and not run("squeue", "--noheader", env=cluster).stdout
    loopfuzz("fuzz", "--time", "0", "--out", tmp_path, env=cluster)
    summary = read_summary(tmp_path)
    assert summary["runs"] == 1
    assert "int-range-optimizations" in {f["pass"] for f in summary["findings"]}


def test_variables_that_hide_the_job_do_not_start_the_merge(cluster, tmp_path):
    hiding = {**cluster, "SQUEUE_STATES": "FAILED", "SQUEUE_NAMES": "no", "SCANCEL_NAME": "no"}
    process, job = start(hiding, tmp_path, 1, "1h")
    assert f"Job {job}: 1 of 1" in process.stdout.readline()
    shard = tmp_path / "shards/run-1/0"
    wait_until(lambda: read_summary(shard)["executions"])
    (tmp_path / "shards/notes").write_text("mine")
    (shard / "notes").write_text("mine")
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert process.returncode == 0 and read_summary(tmp_path)["executions"]
    assert not read_summary(tmp_path)["unjudged"]
    assert [path.read_text() for path in tmp_path.rglob("notes")] == ["mine", "mine"]


def test_a_running_shard_is_not_merged_whatever_slurm_says(cluster, run, loopfuzz, tmp_path):
    process, job = start(cluster, tmp_path, 1, "1h")
    process.kill()
    process.communicate()
    shard, flags = tmp_path / "shards/run-1/0", ["fuzz", "--time=0", "--out", tmp_path]
    (shard.parent / "job").unlink()
    assert "still running" in loopfuzz(*flags, expect=2).stderr
    assert read_summary(tmp_path)["runs"] == 0 and (shard / "summary.json").exists()

    run("scancel", job, env=cluster)
    wait_until(lambda: not run("squeue", "--noheader", env=cluster).stdout)
    loopfuzz(*flags)
    assert read_summary(tmp_path)["runs"] == 1
    assert "no campaign waits" in loopfuzz("fuzz", "--shard=0", "--out", shard, expect=2).stderr


def test_a_job_on_another_cluster_is_looked_for_there(loopfuzz, fake_opt, tmp_path):
    """With stand-ins, since a second cluster needs Slurm's database."""
    fake_opt('echo "7;$SBATCH_CLUSTERS"', "sbatch")
    fake_opt('[[ $* == *--clusters=far* && ! -e asked ]] && touch asked && echo 7; true', "squeue")
    result = loopfuzz("fuzz", "--slurm=1", *AIMED, cwd=tmp_path, expect=2,
                      env={"PATH": f"{tmp_path}:/usr/bin", "SBATCH_CLUSTERS": "far"})
    assert "Job 7: 1 of 1" in result.stdout and "no shard fuzzed" in result.stderr
    assert list(read_summary(tmp_path / "campaign")["unjudged"]) == ["scf-forall-to-parallel"]


def test_a_refused_job_is_an_error_and_leaves_nothing_pending(cluster, loopfuzz, tmp_path):
    result = loopfuzz("fuzz", "--slurm", 2, "--out", tmp_path, expect=2,
                      env={**cluster, "SBATCH_PARTITION": "nowhere"})
    assert "invalid partition" in result.stderr and not any(tmp_path.glob("shards/*"))


def test_without_slurm(loopfuzz, tmp_path):
    assert "sbatch is not on PATH" in loopfuzz(
        "fuzz", "--slurm", 2, "--out", tmp_path, env={"PATH": str(tmp_path)}, expect=2).stderr
