"""Runs a campaign's shards as a Slurm job array."""

import math
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from loopfuzz.campaign import shards
from loopfuzz.campaign.damage import inspect_corpus
from loopfuzz.campaign.folder import Campaign
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole

# A shard that Slurm stops while it reduces leaves the rest to the merge.
_MINUTES_FOR_REDUCTION = 30
_MAX_SECONDS_BETWEEN_POLLS = 30
_MAX_FAILED_POLLS = 10
# These would hide the job from squeue or scancel.
_FILTERS = "SQUEUE_", "SCANCEL_", "SLURM_CLUSTERS"

# Slurm's SBATCH_* variables override these lines, which they would not do to flags.
_SCRIPT = """\
#!/bin/sh
#SBATCH --job-name=loopfuzz
#SBATCH --cpus-per-task={jobs}
#SBATCH --time={minutes}
#SBATCH --requeue
exec {command} --shard "$SLURM_ARRAY_TASK_ID" --out {folder}/"$SLURM_ARRAY_TASK_ID"
"""


def _ask(*command: str | Path, stdin: str = "", ignored: tuple[str, ...] = ()) -> str:
    """The command does not get the variables whose names start with one of `ignored`."""
    if not shutil.which(command[0]):
        raise UserError(f"{command[0]} is not on PATH: run this on a login node of a Slurm cluster")
    # In a session of its own, Ctrl-C cannot leave a job half submitted.
    result = subprocess.run(
        command, input=stdin, capture_output=True, text=True, errors="surrogateescape",
        env={name: value for name, value in os.environ.items() if not name.startswith(ignored)},
        start_new_session=True)
    if result.returncode:
        raise UserError(f"{command[0]} failed: {result.stderr.strip()}")
    return result.stdout


def submit(campaign: Campaign, count: int, jobs: int, seconds: float,
           command: Sequence[str]) -> str:
    """Returns the job's id. `command` runs a campaign, and lacks only the shard and its folder."""
    run, logs = campaign.shards_folder.absolute(), campaign.folder.absolute() / "logs"
    logs.mkdir(exist_ok=True)
    inspect_corpus(campaign.folder, [campaign.folder / "corpus"], [])
    campaign.save()
    shards.create(campaign, count)
    script = _SCRIPT.format(jobs=jobs, minutes=math.ceil(seconds / 60) + _MINUTES_FOR_REDUCTION,
                            command=shlex.join(command), folder=shlex.quote(str(run)))
    try:
        job = _ask("sbatch", "--parsable", f"--array=0-{count - 1}", "--open-mode=append",
                   f"--output={str(logs).replace('%', '%%')}/slurm-%A_%a.log",
                   stdin=script).strip()
    except UserError:
        shards.withdraw(campaign)
        raise
    # The id, and after a semicolon the cluster if it is not the local one.
    write_whole(run / "job", job)
    return job.partition(";")[0]


def _count_unfinished(job: str, place: Sequence[str]) -> int:
    # Asking for the job by its id is an error once Slurm has forgotten it, and it may be another
    # user's.
    return _ask("squeue", *place, "--all", "--array", "--noheader", "--format=%F",
                ignored=_FILTERS).split().count(job)


def wait(campaign: Campaign, interrupted: Callable[[], bool], show: Callable[[str], None]) -> None:
    """Returns once no shard is queued or running. An interrupt cancels them."""
    job_file = campaign.shards_folder / "job"
    if not job_file.exists():
        return
    job, _, cluster = job_file.read_text().strip().partition(";")
    place = [f"--clusters={cluster}"] if cluster else []
    start, failures, cancelled = time.monotonic(), 0, False
    while True:
        try:
            if interrupted() and not cancelled:
                cancelled, start = True, time.monotonic()
                _ask("scancel", *place, job, ignored=_FILTERS)
            unfinished, failures = _count_unfinished(job, place), 0
            parts = shards.read(campaign).values()
            show(f"Job {job}: {unfinished} of {len(parts)} shards queued or running, "
                 f"{sum(part.executions for part in parts):,} executions")
            if not unfinished:
                return
        except UserError as error:
            failures += 1
            if failures == _MAX_FAILED_POLLS or cancelled:
                raise UserError(f"{error}\nJob {job} may still run. Try again with --time 0, or "
                                f"remove {job_file} if it has ended.") from error
        pause = min(1 + (time.monotonic() - start) / 20, _MAX_SECONDS_BETWEEN_POLLS)
        for _ in range(round(pause)):
            time.sleep(1)
            if interrupted() and not cancelled:
                break
