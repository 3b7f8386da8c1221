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

from loopfuzz.regressions.known import Regression  # noqa: E402

HEADINGS = {"miscompile": "Miscompiles", "crash": "Crashes", "invalid-ir": "Invalid output",
            "hang": "Hangs", "nondeterministic": "Nondeterminism", "missed-raise": "Missed raises"}
VERSIONS = {"22": 22, "23": 23, "main": 24}
OTHERS = "Fixed, or outside the passes"

INTRODUCTION = """\
# Findings

These are {count} faults of MLIR, one for each root cause, and {on_main} of them are open on main.
Each links to its test, which `loopfuzz repro` runs. A fault that shows in several ways stands under
the kind and pass of its test. The grouping and the causes are model-labelled, from MLIR's source
and the passes' output.

The columns give [what each test does](triage.md#versions) on Debian's 22.1.8, 23.1.4 and main of
2026-10-25. "Hidden" is mostly a crash that only assertions show, which that build of main lacks.
Links to LLVM's tracker were looked for only for a sample of the faults, up to September 2026, and
are model-labelled too.

This page is generated from the [regressions](triage.md#regressions) that have a `// CAUSE:` line:

    regressions/list.py > docs/findings.md
"""


def as_markdown(text: str) -> str:
    return re.sub(r"[\\`*<\[|&]|\b_|_\b", r"\\\g<0>", text)


def find_kind(regression: Regression) -> str:
    """What an assertion stops is a miscompile if it is one on a build that has no assertions."""
    signatures = [state.signature for state in regression.states.values()
                  if state.signature.startswith("miscompile:")] + regression.open_signatures
    return "".join(signatures[:1]).partition(":")[0]


def describe_states(regression: Regression) -> list[str]:
    words: list[str] = []
    for version in VERSIONS.values():
        state = regression.state_on(version) if regression.open_signatures else None
        word = state.word if state else ""
        words.append(word if word != "passes" else "fixed" if "open" in words else "absent")
    return words


def describe_links(regression: Regression) -> str:
    links = [(note, "report") for note in regression.upstream] + [
        (note, "fix") for note in regression.fixes]
    return "".join(" " + re.sub(r"(https://\S+/(\d+))\b", rf"[{word} \2](\1)", note)
                   for note, word in links)


def render(folder: Path) -> str:
    rows: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for regression in map(Regression.read, folder.rglob("*.mlir")):
        if regression.causes:
            link = quote(regression.path.relative_to(folder).as_posix())
            states = describe_states(regression)
            rows[states[-1] == "open", HEADINGS.get(find_kind(regression), OTHERS)].append(
                f"| {regression.pass_name} "
                f"| [{as_markdown(regression.path.stem)}](../regressions/{link}) "
                f"| {' | '.join(states)} "
                f"| {as_markdown(' '.join(regression.causes))}{describe_links(regression)} |")

    headings = [*HEADINGS.values(), OTHERS]
    counts = {heading: (len(rows[True, heading]), len(rows[False, heading]))
              for heading in headings}
    lines = [INTRODUCTION.format(count=sum(map(sum, counts.values())),
                                 on_main=sum(on_main for on_main, _ in counts.values())),
             "| kind | faults | open on main |", "|---|---|---|",
             *(f"| {heading} | {sum(pair)} | {pair[0]} |"
               for heading, pair in counts.items() if any(pair))]
    for is_open, title in (True, "Open on main"), (False, "Not open on main"):
        lines += ["", f"## {title}"]
        for heading in filter(lambda heading: rows[is_open, heading], headings):
            lines += ["", f"### {heading}", "", f"| pass | test | {' | '.join(VERSIONS)} | cause |",
                      "|---" * (3 + len(VERSIONS)) + "|", *sorted(rows[is_open, heading])]
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=FOLDER)
    print(render(parser.parse_args().folder))
