"""Tells the blocks of a report that show what a pass printed from those that are its inputs."""

import re
from collections.abc import Sequence
from functools import cache

from loopfuzz.cases import case_tool
from loopfuzz.reports.syntax import code_of
from loopfuzz.reproduction.attempts import Attempt

_NAME = re.compile(r"[%^][\w$.#-]++")
_WRAPPER_OR_GAP = re.compile(r"\s*+(?:module\b.*\{\s*|[][{}<>().…\s]*)")


def _lines_of(ir: str) -> list[str]:
    return ["".join(_NAME.sub("%", line).split()) for line in code_of(ir).split("\n")
            if not _WRAPPER_OR_GAP.fullmatch(line)]


def _is_excerpt(lines: list[str], whole: list[str]) -> bool:
    rest = iter(whole)
    return all(line in rest for line in lines)


def _find_excerpts(tried: Sequence[Attempt]) -> set[int]:
    """A block that is not whole may only quote lines of an earlier one, or of what that became."""
    excerpts = set()
    texts: set[str] = set()
    lines_of = cache(_lines_of)
    for index, entry in enumerate(tried):
        candidate = entry.candidate
        if entry.ran and not candidate.is_partial:
            texts |= {candidate.ir, entry.outcome.output}
        elif candidate.is_block and candidate.is_partial and any(
                _is_excerpt(lines_of(candidate.ir), lines_of(text)) for text in texts):
            excerpts.add(index)
    return excerpts


def _find_printed(tried: Sequence[Attempt]) -> set[int]:
    """An output of one pipeline is still an input to any other."""
    blocks = [index for index, entry in enumerate(tried) if entry.candidate.is_block and entry.ran]
    if len({tried[index].candidate.origin for index in blocks}) < 2:
        return set()
    spelled = case_tool.normalize([text for index in blocks for text in (
        tried[index].candidate.ir, tried[index].outcome.output)])
    printers: dict[tuple[str, str | None], set[int]] = {}
    for index in blocks:
        if tried[index].outcome.output:
            key = (tried[index].candidate.passes, spelled[tried[index].outcome.output])
            printers.setdefault(key, set()).add(index)
    printed: set[int] = set()
    # Of two blocks that print each other, the first is the input.
    for index in reversed(blocks):
        candidate = tried[index].candidate
        if (ir := spelled[candidate.ir]) and (
                printers.get((candidate.passes, ir), set()) - printed - {index}):
            printed.add(index)
    return printed


def find_outputs(tried: Sequence[Attempt]) -> set[int]:
    """The indices of the attempts whose IR another one accounts for."""
    return _find_printed(tried) | _find_excerpts(tried)
