"""Finds the passes that a report names in backticks, with no command around them."""

import re
from collections.abc import Iterator
from functools import cache

from loopfuzz.cases.passes import list_passes
from loopfuzz.reports.commands import Command
from loopfuzz.reports.dumps import flag_of
from loopfuzz.reports.flags import read_arguments
from loopfuzz.reports.passage import Passage
from loopfuzz.reports.renames import PASSES
from loopfuzz.reports.words import read_words, straighten
from loopfuzz.tools import BUILD

_SPAN = re.compile(r"(?P<before>[Pp]ass )?`++(?P<code>[^`]++)`++(?P<after> pass\b)?")
_PIPELINE = re.compile(r"[a-z][\w.-]*+(?:[(,{].*)?", re.A)
_PASS_NAME = re.compile(r"\{[^{}]*+\}|(?<![\w.-])([\w.-]++)(?!\()")


def names_in(pipeline: str) -> set[str]:
    return set(filter(None, _PASS_NAME.findall(pipeline)))


@cache
def _known_passes() -> set[str]:
    """Only stock mlir-opt has the test passes."""
    tools = (BUILD / "bin" / "loopfuzz-opt", BUILD / "llvm-bin" / "mlir-opt")
    return set(PASSES).union(*(list_passes(tool) for tool in tools if tool.exists()))


def _as_pipeline(code: str) -> str:
    """Reads `cse,inline`, `--tile="size=2"`, `tile=size=2` and `LoopTilePass`."""
    if _PIPELINE.fullmatch(code):
        return code
    if re.fullmatch(r"[A-Z]\w+", code, re.A):
        return flag_of(code)
    arguments = read_arguments(read_words(f"--{code.lstrip('-')}", 0)[0])
    is_sentence = arguments.inputs and not code.startswith("-")
    return "" if arguments.problem or is_sentence else ",".join(arguments.passes)


def find_named_passes(passage: Passage) -> Iterator[Command]:
    for index, line in enumerate(passage.lines if passage.is_prose else []):
        for span in _SPAN.finditer(straighten(line) if "`" in line else ""):
            pipeline = _as_pipeline(span["code"].strip())
            names = names_in(pipeline)
            # Another tool's pass is known only by what the text calls it.
            is_called_pass = (span["before"] or span["after"]) and "-" in span["code"]
            if names and (is_called_pass or names <= _known_passes()):
                yield Command(passage, index, pipeline,
                              notes=("no command runs this pass, but the text names it",))
