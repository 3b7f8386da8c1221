#!/usr/bin/python3
"""Measures how often a regression's culprit is a function or pattern that its CAUSE line names."""

import argparse
import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "python"))

from loopfuzz.cases.case_tool import run_tool  # noqa: E402
from loopfuzz.regressions.known import Regression  # noqa: E402

# A name in camelBack or CamelCase, or that of an op which is said to be Pure.
_NAME_IN_CAUSE = re.compile(r"\b[A-Za-z]*[a-z][A-Z]\w+|^[a-z]+\.\w+(?= is declared)")


def check(test: Path) -> dict[str, Any]:
    [outcome] = run_tool(["check", "--culprit", test])
    return {**outcome, "test": test.stem, "cause": " ".join(Regression.read(test).causes)}


def names_of(outcome: dict[str, Any], with_others: bool) -> set[str]:
    culprit = outcome["culprit"] or {"name": "", "explanation": ""}
    others = culprit["explanation"].partition("Next most likely:")[2] if with_others else ""
    return {*culprit["name"].split("::"), *re.findall(r"\w+", re.sub(r"\(.*?\)", "", others))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verbose", action="store_true", help="list the tests that disagree")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(check, sorted(ROOT.glob("regressions/*/*.mlir"))))

    rows: dict[tuple[str, str], Counter[str]] = {}
    for outcome in outcomes:
        if "culprit" not in outcome:
            continue
        named = set(_NAME_IN_CAUSE.findall(outcome["cause"]))
        evidence = outcome["culprit"]["evidence"] if outcome["culprit"] else "none"
        is_first = bool(named & names_of(outcome, with_others=False))
        rows.setdefault((outcome["kind"], evidence), Counter()).update(
            tests=1, named=int(bool(named)), first=int(is_first),
            listed=int(bool(named & names_of(outcome, with_others=True))))
        if arguments.verbose and named and not is_first:
            print(outcome["test"], evidence, sorted(named), (outcome["culprit"] or {}).get("name"))

    print("| kind | evidence | regressions | whose cause names code | the culprit is named | "
          "it or a runner-up is named |\n|---|---|---|---|---|---|")
    for (kind, evidence), row in sorted(rows.items()):
        print(f"| {kind} | {evidence} | {row['tests']} | {row['named']} | {row['first']} | "
              f"{row['listed']} |")


if __name__ == "__main__":
    main()
