"""The shards of one run. Each is a campaign in a folder of its own, on the parent's corpus."""

from contextlib import ExitStack, suppress
from pathlib import Path

from loopfuzz.campaign.folder import Campaign, Summary, lock
from loopfuzz.campaign.merging import add_statistics, distinct_findings
from loopfuzz.campaign.samples import samples_in
from loopfuzz.errors import UserError
from loopfuzz.files import unused_path


def _folders(campaign: Campaign) -> list[Path]:
    return sorted(path for path in campaign.shards_folder.glob("*/") if path.name.isdecimal())


def create(campaign: Campaign, count: int) -> None:
    (campaign.folder / "corpus").mkdir(exist_ok=True)
    for index in range(count):
        shard = campaign.shards_folder / str(index)
        shard.mkdir(parents=True)
        (shard / "corpus").symlink_to("../../../corpus")


def require_awaited(shard: Path) -> None:
    """What a shard finds after the merge would be seen by nobody."""
    if not (shard / "corpus").is_symlink():
        raise UserError(f"no campaign waits for the shard {shard}")


def withdraw(campaign: Campaign) -> None:
    """Undoes `create`. It fails if a shard has started after all."""
    for shard in _folders(campaign):
        (shard / "corpus").unlink()
        shard.rmdir()
    campaign.shards_folder.rmdir()


def read(campaign: Campaign) -> dict[Path, Summary]:
    """What each shard saved last. One that was lost before its first save counts as empty."""
    return {shard: Summary.read(shard) if (shard / "summary.json").exists() else Summary()
            for shard in _folders(campaign)}


def _take_over(campaign: Campaign, summaries: dict[Path, Summary]) -> None:
    run, summary = campaign.shards_folder, campaign.summary
    archive = unused_path(campaign.folder / "logs" / run.name)
    for shard, finding in distinct_findings(summaries):
        finding["first_seen_seconds"] += summary.seconds
        campaign.keep(finding, (shard / finding["case"]).read_text(encoding="utf-8"),
                      (shard / finding["test"]).read_text(encoding="utf-8"))
    for shard, part in summaries.items():
        for sample in samples_in(shard):
            sample.move(campaign.samples_folder, later_by=summary.seconds)
        summary.internal_errors += [f"logs/{archive.name}/{shard.name}/{case}"
                                    for case in part.internal_errors]
        if (shard / "corpus").is_symlink():
            (shard / "corpus").unlink()
    add_statistics(summary, list(summaries.values()))
    summary.runs += 1
    campaign.save()
    # Moved and not deleted, since the folders may hold anything.
    archive.parent.mkdir(exist_ok=True)
    run.rename(archive)
    with suppress(OSError):
        run.parent.rmdir()


def merge(campaign: Campaign) -> dict[Path, Summary]:
    """Takes over the shards' findings and samples. Safe to cut short and redo."""
    with ExitStack() as locks:
        # Whatever Slurm says, a shard that holds its lock is running.
        for shard in _folders(campaign):
            locks.enter_context(lock(
                shard, f"the shard {shard} is still running, though Slurm does not list it. "
                       "Nothing was merged: try again with --time 0 once it has ended"))
        summaries = read(campaign)
        _take_over(campaign, summaries)
    return summaries
