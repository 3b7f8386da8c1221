"""Reads the `IR Dump` headers that mlir-opt prints around passes."""

import re
from dataclasses import dataclass

from loopfuzz.reports.passage import FENCE, Passage

_HEADER = re.compile(
    r"IR Dump (?P<when>After|Before) (?P<title>[\w:{}<>]*\w)(?: Failed)?"
    r"(?: \((?P<flag>[\w-]++)\)|: (?P<call>[\w-]++(?:\{.*\})?))?", re.A)


@dataclass(frozen=True)
class Dump:
    # The index of the header's line, and of the first line of what it heads.
    index: int
    body: int
    is_before: bool
    pipeline: str


def find_dumps(passage: Passage) -> list[Dump]:
    dumps = []
    for index, line in enumerate(passage.lines):
        if "IR Dump" in line and (header := _HEADER.search(line[:4000])):
            body = index + 1
            while body < len(passage.lines) and passage.lines[body].strip() in ("", FENCE):
                body += 1
            pipeline = header["flag"] or header["call"] or flag_of(header["title"])
            dumps.append(Dump(index, body, header["when"] == "Before", pipeline))
    return dumps


def flag_of(title: str) -> str:
    """Early releases print only the pass's class, which mostly spells its flag."""
    name = re.split(r"\W", title)[-1].removesuffix("Pass").replace("Canonicalizer", "Canonicalize")
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", name).lower()
