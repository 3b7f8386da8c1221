"""Reads the MLIR files of a patch as they are once it is applied."""

import re
from dataclasses import replace
from itertools import groupby

from loopfuzz.reports.passage import FENCE, Passage, printable

_HUNK = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@")
_NEW_FILE = re.compile(r"\+\+\+ (?:b/)?(\S+)")
_ADDED_IR = re.compile(r"\+\s*(?:[%#!^]\w|//|func\b|module\b|\}|\w+\.\w+ [%@])")


def split_patches(passage: Passage) -> list[Passage]:
    """The text around the hunks, then one passage for each MLIR file that they change."""
    prose = list(passage.lines)
    files: dict[str, list[range]] = {}
    name, index = "", 0
    while index < len(prose):
        line = prose[index]
        index += 1
        if match := _NEW_FILE.match(line):
            name = match[1]
        elif match := _HUNK.match(line):
            end = _hunk_end(prose, index, int(match[1] or 1), int(match[2] or 1))
            if not name or name.endswith(".mlir"):
                files.setdefault(name, []).append(range(index, end))
            prose[index - 1:end] = [""] * (end - index + 1)
            index = end
    return [replace(passage, lines=_apply_bare_diffs(prose)),
            *(_apply_hunks(passage, name, hunks) for name, hunks in files.items())]


def _hunk_end(lines: list[str], index: int, old: int, new: int) -> int:
    """Goes by the header's counts, but takes in lines that were added to the patch by hand."""
    while index < len(lines):
        line = lines[index]
        is_added = line.startswith("+") and not line.startswith("+++ ")
        if not is_added and (max(old, new) <= 0 or line[:1] not in " \t-\\"):
            break
        old -= line[:1] in " \t-"
        new -= line[:1] in " \t+"
        index += 1
    return index


def _new_side(line: str) -> str:
    """A removed line stays as an empty one, so that those after it keep their numbers."""
    return "" if line.startswith(("-", "\\")) else line[1:]


def _apply_hunks(passage: Passage, name: str, hunks: list[range]) -> Passage:
    lines, numbers, changed = [], [], set()
    for hunk in hunks:
        # What lies between two hunks is unknown, so no program runs across the gap.
        lines.append(FENCE)
        numbers.append(passage.numbers[hunk.start - 1])
        for index in hunk:
            if passage.lines[index].startswith(("+", "-")):
                changed.add(len(lines))
            lines.append(_new_side(passage.lines[index]))
            numbers.append(passage.numbers[index])
    label = ", ".join(filter(None, [passage.label, printable(name.rpartition("/")[2])]))
    return Passage(label, lines, numbers, changed=frozenset(changed))


def _apply_bare_diffs(lines: list[str]) -> list[str]:
    """Review pages show a diff with no headers: only its margin of `+` and `-`."""
    result: list[str] = []
    for in_margin, group in groupby(lines, lambda line: line.startswith((" ", "\t", "+", "-"))):
        run = list(group)
        result += map(_new_side, run) if in_margin and any(map(_ADDED_IR.match, run)) else run
    return result
