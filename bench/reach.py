#!/usr/bin/python3
"""Prints, for each pass, the share of its lines that campaigns' cases reach, and the share of its
executions that changed the IR. `loopfuzz report --coverage` shows the same."""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from loopfuzz.campaign.folder import Summary  # noqa: E402
from loopfuzz.campaign.merging import add_statistics  # noqa: E402
from loopfuzz.cases import case_tool  # noqa: E402
from loopfuzz.commands import options  # noqa: E402
from loopfuzz.coverage import pass_lines  # noqa: E402
from loopfuzz.errors import UserError  # noqa: E402


def write_missed(path: Path, lines: pass_lines.Lines) -> None:
    with path.open("w", encoding="utf-8") as listing:
        for file, runs in pass_lines.missed_ranges(lines).items():
            text = file.read_text(encoding="utf-8").split("\n")
            for run in runs:
                print(f"{file}:{run.start}", *text[run.start - 1:run.stop - 1], sep="\n",
                      file=listing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR",
                        help="a campaign's folder, or a folder of cases")
    parser.add_argument("--missed", type=Path, metavar="FILE",
                        help="write the source of the lines that were not reached")
    options.add_jobs(parser)
    arguments = parser.parse_args()
    summaries = {folder: Summary.read(folder) for folder in arguments.folders
                 if (folder / "summary.json").exists()}
    loose = [path for folder in arguments.folders if folder not in summaries
             for path in sorted(folder.rglob("*.mlir"))]
    total = Summary()
    add_statistics(total, list(summaries.values()))
    measured = pass_lines.measure([*pass_lines.cases_of(summaries), *loose], case_tool.catalog(),
                                  arguments.jobs)

    print("| pass | lines | reached | changed the IR |\n|---|---|---|---|")
    for name, lines in sorted(measured.passes.items()):
        counts = Counter(total.passes.get(name, {}))
        changed = f"{counts['changed'] / counts['executions']:.0%}" if counts["executions"] else ""
        print(f"| {name} | {len(lines.counted)} | {lines.share:.1%} | {changed} |")
    print(f"| all, by {measured.cases} cases | {len(measured.total.counted)} | "
          f"{measured.total.share:.1%} | |")
    if arguments.missed:
        write_missed(arguments.missed, measured.total)


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
