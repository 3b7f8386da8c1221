"""Adds up campaigns that ran side by side: the shards of a cluster, or the folders of a report."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path

from loopfuzz.campaign.folder import Finding, Summary, add_counts, importance, preference


def add_statistics(total: Summary, parts: Sequence[Summary]) -> None:
    """All parts start when `total` ends. Edges are those of the part that reached most."""
    start, executions = total.seconds, total.executions
    histories = [part.history for part in parts if part.history]
    for moment in sorted({point[0] for history in histories for point in history}):
        points = [history[bisect_right(history, moment, key=lambda point: point[0]) - 1]
                  for history in histories if history[0][0] <= moment]
        total.seconds = start + moment
        total.executions = executions + int(sum(point[1] for point in points))
        total.edges = max(total.edges, *(int(point[2]) for point in points))
        total.record_history()

    total.seconds = start + max((part.seconds for part in parts), default=0)
    total.executions = executions + sum(part.executions for part in parts)
    for part in parts:
        total.edges = max(total.edges, part.edges)
        total.cpu_seconds += part.cpu_seconds
        total.restart_seconds += part.restart_seconds
        total.unconfirmed_samples += part.unconfirmed_samples
        add_counts(total.targets, part.targets)
        add_counts(total.excused, part.excused)
        total.count_outcomes(part.passes)


def distinct_findings(summaries: Mapping[Path, Summary]) -> list[tuple[Path, Finding]]:
    """Each signature once: its best case with that case's folder, and its earliest time."""
    alike: dict[str, list[tuple[Path, Finding]]] = {}
    for folder, summary in summaries.items():
        for finding in summary.findings:
            alike.setdefault(finding["signature"], []).append((folder, finding))
    distinct = []
    for group in alike.values():
        folder, best = max(group, key=lambda entry: preference(entry[1]))
        best = best.copy()
        best["first_seen_seconds"] = min(other["first_seen_seconds"] for _, other in group)
        distinct.append((folder, best))
    return sorted(distinct, key=lambda entry: importance(entry[1]))
