#!/usr/bin/python3
"""Prints docs/findings.md: the regressions that state their cause, by kind and pass."""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

FOLDER = Path(__file__).resolve().parent
sys.path.insert(0, str(FOLDER.parent / "python"))

from loopfuzz.regressions import Regression  # noqa: E402

HEADINGS = {"miscompile": "Miscompiles", "crash": "Crashes", "invalid-ir": "Invalid output",
            "hang": "Hangs", "nondeterministic": "Nondeterminism", "missed-raise": "Missed raises"}
OTHERS = "Fixed, or outside the passes"

INTRODUCTION = """\
# Findings

These are {count} faults of MLIR 22.1.8, one for each root cause. Each links to its test, which
`loopfuzz repro` runs. A fault that shows in several ways stands under the kind and pass of its
test. The grouping and the causes are model-labelled, from MLIR's source and the passes' output.

This page is generated from the [regressions](triage.md#regressions) that have a `// CAUSE:` line:

    regressions/list.py > docs/findings.md
"""


def as_markdown(text: str) -> str:
    return re.sub(r"[\\`*<\[|&]|\b_|_\b", r"\\\g<0>", text)


def find_pass(regression: Regression) -> str:
    """The first pass of the test's pipeline, past the ops that nest it."""
    text = regression.path.read_text(encoding="utf-8", errors="replace")
    found = re.search(r'pipeline: "?(?:[\w.]+\()*([\w-]+)', text)
    return found[1] if found else ""


def render(folder: Path) -> str:
    rows: dict[str, list[str]] = defaultdict(list)
    for regression in map(Regression.read, folder.rglob("*.mlir")):
        if regression.causes:
            kind = "".join(regression.open_signatures[:1]).partition(":")[0]
            link = quote(regression.path.relative_to(folder).as_posix())
            rows[HEADINGS.get(kind, OTHERS)].append(
                f"| {find_pass(regression)} "
                f"| [{as_markdown(regression.path.stem)}](../regressions/{link}) "
                f"| {as_markdown(' '.join(regression.causes))} |")

    headings = [heading for heading in [*HEADINGS.values(), OTHERS] if heading in rows]
    lines = [INTRODUCTION.format(count=sum(map(len, rows.values()))), "| kind | faults |",
             "|---|---|", *(f"| {heading} | {len(rows[heading])} |" for heading in headings)]
    for heading in headings:
        lines += ["", f"## {heading}", "", "| pass | test | cause |", "|---|---|---|",
                  *sorted(rows[heading])]
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=FOLDER)
    print(render(parser.parse_args().folder))
