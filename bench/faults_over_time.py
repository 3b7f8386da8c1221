#!/usr/bin/python3
"""Counts the distinct faults that campaigns find from an empty corpus, over time, by kind and pass.

A fault is a root cause: the regression that lists a finding's signature. Findings that no
regression lists are counted apart, since nobody has read them.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "python"))

from loopfuzz.regressions.known import Known, read_known  # noqa: E402

MINUTES = (1, 3, 10, 30, 60, 120)
KINDS = ("miscompile", "crash", "invalid-ir")
Finding = dict[str, Any]


def first_of_each_cause(findings: list[Finding], known: Known) -> list[Finding]:
    latest_first = sorted(findings, key=lambda finding: -float(finding["first_seen_seconds"]))
    return list({known[finding["signature"]].path: finding
                 for finding in latest_first if finding["signature"] in known}.values())


def print_rows(folder: Path, summary: dict[str, Any], known: Known) -> None:
    for minutes in MINUTES:
        found = [finding for finding in summary["findings"]
                 if finding["first_seen_seconds"] <= minutes * 60]
        causes = first_of_each_cause(found, known)
        kinds = Counter(finding["kind"] for finding in causes)
        unread = sum(finding["signature"] not in known for finding in found)
        cells = [folder.name, min(minutes, round(summary["seconds"] / 60)), len(causes),
                 *(kinds.pop(kind, 0) for kind in KINDS), kinds.total(),
                 f"{(len(found) - unread) / max(len(causes), 1):.2f}", unread]
        print("|", " | ".join(map(str, cells)), "|")
        if minutes * 60 + 30 >= summary["seconds"]:
            break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaigns", nargs="+", type=Path,
                        help="one folder for each seed; those that do not exist are fuzzed first")
    parser.add_argument("--time", default="10m", help="of each campaign that is run")
    arguments = parser.parse_args()
    for seed, folder in enumerate(arguments.campaigns, 1):
        if not folder.exists():
            subprocess.run([ROOT / "build/bin/loopfuzz", "fuzz", "--empty-corpus",
                            f"--seed={seed}", f"--time={arguments.time}", f"--out={folder}"],
                           check=True, stdout=sys.stderr)

    known = read_known(ROOT / "regressions")
    summaries = {folder: json.loads((folder / "summary.json").read_text())
                 for folder in arguments.campaigns}
    print("| campaign | minutes | faults | miscompiles | crashes | invalid outputs | others "
          "| findings per fault | unread findings |\n" + "|---" * 9 + "|")
    for folder, summary in summaries.items():
        print_rows(folder, summary, known)
    everything = [finding for summary in summaries.values() for finding in summary["findings"]]
    print("\n| pass | faults, in all campaigns |\n|---|---|")
    for name, count in Counter(finding["pass"] for finding
                               in first_of_each_cause(everything, known)).most_common():
        print(f"| {name} | {count} |")


if __name__ == "__main__":
    main()
