"""The shards of one run. Each is a campaign in a folder of its own, on the parent's corpus."""

import shutil
from pathlib import Path

from loopfuzz.campaign.folder import Campaign, Summary, samples_in
from loopfuzz.campaign.merging import add_statistics, distinct_findings


def create(campaign: Campaign, count: int) -> None:
    (campaign.folder / "corpus").mkdir(exist_ok=True)
    for index in range(count):
        shard = campaign.shards_folder / str(index)
        shard.mkdir(parents=True)
        (shard / "corpus").symlink_to("../../../corpus")


def read(campaign: Campaign) -> dict[Path, Summary]:
    """What each shard saved last. One that was lost before its first save counts as empty."""
    return {shard: Summary.read(shard) if (shard / "summary.json").exists() else Summary()
            for shard in sorted(campaign.shards_folder.glob("*/"))}


def merge(campaign: Campaign) -> None:
    """Takes over the findings and samples of shards that have ended. Safe to cut short and redo."""
    run, summaries, summary = campaign.shards_folder, read(campaign), campaign.summary
    logs = campaign.folder / "logs" / run.name
    for shard, finding in distinct_findings(summaries):
        finding["first_seen_seconds"] += summary.seconds
        campaign.keep(finding, (shard / finding["case"]).read_text(encoding="utf-8"),
                      (shard / finding["test"]).read_text(encoding="utf-8"))
    for shard, part in summaries.items():
        for sample in samples_in(shard):
            sample.move(campaign.samples_folder, later_by=summary.seconds)
        if (shard / "logs").is_dir():
            shutil.copytree(shard / "logs", logs / shard.name, dirs_exist_ok=True)
        summary.internal_errors += [f"logs/{run.name}/{shard.name}/{Path(case).name}"
                                    for case in part.internal_errors]
    add_statistics(summary, list(summaries.values()))
    summary.runs += 1
    campaign.save()
    shutil.rmtree(run.parent)
