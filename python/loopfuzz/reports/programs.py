"""Finds the stretches of IR in a passage."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from loopfuzz.errors import UserError
from loopfuzz.reports.passage import FENCE, Passage
from loopfuzz.reports.reproducer import take_pipeline
from loopfuzz.reports.syntax import (
    Brackets, TooDeep, code_of, follow_brackets, starts_container, starts_ir, starts_operation)

_SPLIT = re.compile(r"\s*+// ?(?:-{5,}+\s*+$|-----// IR Dump|\*\*\* IR Dump)")
_CARET = re.compile(r"\s*+\^~*+\s*+$")
_PROSE = re.compile(r"\s*+(?:[A-Z][a-z']*+,? [a-z]{2}|(?:[a-z']++,? ){4}[a-z' ,.:?!]*+$"
                    r"|[^\x00-\x7f…]|\$ |\S*-opt\s|Stack dump|PLEASE submit)")
_CONTINUES = re.compile(r"\s*+(?:[{>]|->|:\s|=\s|attributes\b\s*+(?:\{|$)|loc\(|(?:in|out)s\s*\("
                        r"|\(\s*+(?:[%)]|$))")
_UNFINISHED = ("=", ",", "->", ":", "attributes")
_ELISION = re.compile(r"\s*+[\[<(]?(?:\.{3,}+|…)[\]>)]?\s*+$")
_QUOTES_OP = re.compile(r"see current operation|^\s*\^\w")


@dataclass(frozen=True, eq=False)
class Program:
    passage: Passage
    # Indices into the passage's lines.
    first: int
    last: int
    ir: str
    # From a reproducer resource or a `// pipeline:` comment, with the index of its line.
    pipeline: str
    pipeline_index: int
    # Loose operations, such as those that a diagnostic quotes, with no function around them.
    is_fragment: bool
    # A diagnostic of MLIR printed it.
    is_quoted: bool
    problem: str | None

    @property
    def origin(self) -> str:
        return self.passage.place(self.first, self.last)


def find_programs(passage: Passage, split: bool) -> list[Program]:
    """`split` says whether the `// -----` lines of an MLIR file divide it."""
    try:
        return list(_programs(passage, split))
    except TooDeep as error:
        raise UserError(f"{passage.place(error.index)}: {error}") from error


def _programs(passage: Passage, split: bool) -> Iterator[Program]:
    lines = passage.lines
    for first, end in _chunks(lines, split) if passage.is_ir else _stretches(lines):
        body = lines[first:end]
        if passage.is_ir:
            if not any(line.strip() and not line.lstrip().startswith("//") for line in body):
                continue
        elif not any(map(starts_operation, body)):
            continue
        if passage.changed is not None and passage.changed.isdisjoint(range(first, end)):
            continue
        while not lines[end - 1].strip():
            end -= 1
        ir, pipeline, offset = take_pipeline("\n".join(lines[first:end]) + "\n")
        yield Program(
            passage, first, end - 1, ir, pipeline, first + offset,
            is_fragment=not (passage.is_ir or pipeline or any(map(starts_container, body))),
            is_quoted=not passage.is_ir and not pipeline and _is_quoted(lines, first),
            problem=_find_gap(passage, first, end - 1, ir))


def _chunks(lines: list[str], split: bool) -> Iterator[tuple[int, int]]:
    is_case = split and take_pipeline("\n".join(lines))[1]
    marks = [index for index, line in enumerate(lines) if split and _SPLIT.match(line)]
    if is_case and sum("mlir_reproducer" in line for line in lines) < 2:
        marks = []
    return zip([0, *(mark + 1 for mark in marks)], [*marks, len(lines)])


def _stretches(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Runs of IR among prose, each with the comments on top of it."""
    first, index = None, 0
    while index < len(lines):
        line = lines[index]
        if starts_ir(line) and not (index + 1 < len(lines) and _CARET.match(lines[index + 1])):
            first = index if first is None else first
            index = _item_end(lines, index)
            continue
        if line.lstrip().startswith("//") and not _SPLIT.match(line):
            first = index if first is None else first
        elif line.strip() and first is not None:
            yield first, index
            first = None
        index += 1
    if first is not None:
        yield first, index


def _item_end(lines: list[str], start: int) -> int:
    """The end of the top-level operation or alias that starts here, or of what there is of it."""
    brackets, angles, last = Brackets(), 0, ""
    for index in range(start, len(lines)):
        line = lines[index]
        code = code_of(line).strip()
        if index > start:
            if line == FENCE or _SPLIT.match(line) or _PROSE.match(code):
                return index
            unfinished = brackets.open or angles > 0 or last.endswith(_UNFINISHED)
            if code and not unfinished and not _CONTINUES.match(code):
                return index
        brackets.read(code, index)
        angles += code.count("<") - code.count("<=") - len(re.findall(r"(?<!-)>(?!=)", code))
        angles = 0 if code.endswith("}") and not brackets.open else angles
        last = code or last
    return len(lines)


def _is_quoted(lines: list[str], first: int) -> bool:
    return first > 0 and bool(_QUOTES_OP.search(lines[first - 1]))


def _find_gap(passage: Passage, first: int, last: int, ir: str) -> str | None:
    code = code_of(ir)
    brackets = follow_brackets(code, first)
    remedy = "complete it, or give the whole IR in a file with --pipeline"
    if passage.changed is not None:
        remedy = "give the whole test file, with the patch applied"
    if "{-#" in code and "mlir_reproducer" in code:
        return (f"the mlir_reproducer resource is cut off or malformed at {passage.place(last)}: "
                "complete it, or delete it and give --pipeline")
    if "..." in code or "…" in code:
        for index, line in enumerate(code.split("\n"), first):
            if _ELISION.match(line):
                return f"part of the IR is left out at {passage.place(index)}: {remedy}"
    if all(code.count(pair[0]) <= code.count(pair[1]) for pair in ("()", "[]", "{}")):
        return None
    bracket, index = brackets.unclosed() or ("{", first)
    # An open brace is a region whose end is missing; any other bracket is a line cut short.
    return (f"the IR is cut off at {passage.place(last if bracket == '{' else index)} "
            f"(the '{bracket}' on line {passage.numbers[index]} is never closed): {remedy}")
