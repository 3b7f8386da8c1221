"""Makes corpus entries of the user's own .mlir files."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from loopfuzz import limits
from loopfuzz.cases import case_tool
from loopfuzz.console.status import say
from loopfuzz.corpus import entries
from loopfuzz.corpus.entries import ANY
from loopfuzz.errors import UserError
from loopfuzz.files import read_bounded, refuse_binary
from loopfuzz.reports.commands import find_commands
from loopfuzz.reports.passage import Passage
from loopfuzz.reports.reproducer import take_pipeline
from loopfuzz.reports.safety import check_ir, check_pipeline
from loopfuzz.reports.syntax import TooDeep, code_of, follow_brackets

_SPLIT = re.compile(r"^[ \t]*// -----.*", re.M)
_NAME = re.compile(r"[\w-]+")
# It runs a script, and those are not taken.
_SCRIPTED = "transform-interpreter"
_FUNCTION = re.compile(r"^func\.func .*\n(?:(?!func\.func |\}).*\n)*\}.*", re.M)
# The parser names one faulty function at a time.
_MAX_FAULTY_FUNCTIONS = 10


@dataclass(frozen=True)
class _Piece:
    path: Path
    line: int
    text: str
    # Its own, if it is a case; and those of its file's RUN lines.
    pipeline: str
    tested: str

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"


def _skip(tally: Counter[str], reason: str) -> None:
    say(f"Skipping {reason}")
    tally["skipped"] += 1


def _split(path: Path, tally: Counter[str]) -> Iterator[_Piece]:
    try:
        data = read_bounded(str(path))
        refuse_binary(str(path), data)
    except UserError as error:
        _skip(tally, f"a file: {error}")
        return
    text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", errors="replace"))
    lines = text.split("\n")
    commands = find_commands(Passage("", lines, range(1, len(lines) + 1), is_ir=True))
    tested = ",".join(command.pipeline for command in commands)
    line = 1
    for part in _SPLIT.split(text):
        piece = _Piece(path, line, part, take_pipeline(part)[1], tested)
        line += part.count("\n")
        code = code_of(part)
        try:
            follow_brackets(code, piece.line)
        except TooDeep as error:
            _skip(tally, f"{piece.place}: line {error.index}: {error}")
            continue
        if unsafe := piece.pipeline and (check_pipeline(piece.pipeline, piece.place)
                                         or check_ir(part, piece.place)):
            _skip(tally, f"a case: {unsafe.partition(';')[0]}")
        elif code.strip():
            yield piece


def _choose_pass(piece: _Piece, catalog: Mapping[str, str]) -> str:
    """A case belongs to its last pass, and the IR of a test is written for the first."""
    names = _NAME.findall(piece.pipeline)[::-1] or [
        name for name in _NAME.findall(piece.tested) if name != _SCRIPTED]
    return next((name for name in names if name in catalog), "")


def _read(pieces: Sequence[_Piece], catalog: Mapping[str, str]) -> Iterator[case_tool.Reading]:
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, str(number)) for number in range(len(pieces))]
        for file, piece in zip(files, pieces):
            name = "" if piece.pipeline else _choose_pass(piece, catalog)
            header = f"// pipeline: {name}" if name else ""
            file.write_text(f"{header}\n{piece.text}", encoding="utf-8")
        yield from case_tool.read_entries(files, divide=True)


def _salvage(piece: _Piece, problem: str, tally: Counter[str]) -> _Piece | None:
    """Names the problem. Returns the piece without the function that has it, if others remain."""
    if "expected-error" in piece.text:
        tally["skipped"] += 1
        return None
    located = re.match(r"line (\d+): (.*)", problem)
    if not located:
        _skip(tally, f"{piece.place}: {problem}")
        return None
    # The tool saw one line in front of the piece.
    index = int(located[1]) - 2
    reason = f"{piece.place}: line {piece.line + index}: {located[2]}"
    text = piece.text
    position = sum(len(line) + 1 for line in text.split("\n")[:index])
    functions = [] if piece.pipeline else list(_FUNCTION.finditer(text))
    faulty = next((found for found in functions if found.start() <= position < found.end()), None)
    if not faulty or len(functions) == 1:
        _skip(tally, reason)
        return None
    _skip(tally, f"a function of {reason}")
    blank = "\n" * faulty[0].count("\n")
    return replace(piece, text=text[:faulty.start()] + blank + text[faulty.end():])


def _store(piece: _Piece, parts: Sequence[str], folder: Path, tally: Counter[str]) -> None:
    for entry in [piece.text.strip() + "\n"] if piece.pipeline else parts:
        if len(entry.encode()) > limits.ENTRY_BYTES:
            _skip(tally, f"IR of {piece.place}: it is larger than the limit of "
                         f"{limits.ENTRY_BYTES} bytes for an entry")
        else:
            tally["added" if entries.store(folder, entry) else "present"] += 1


def add(sources: Sequence[Path], folder: Path) -> Counter[str]:
    """Counts the entries that were `added` and `present`, and what was `skipped`."""
    tally: Counter[str] = Counter()
    if missing := [source for source in sources if not source.exists()]:
        raise UserError(f"{missing[0]}: No such file or directory")
    pieces = [piece for source in sources
              for path in (sorted(source.rglob("*.mlir")) if source.is_dir() else [source])
              if not path.is_dir() for piece in _split(path, tally)]
    catalog = case_tool.catalog() if pieces else {}
    for _ in range(_MAX_FAULTY_FUNCTIONS + 1):
        again = []
        for piece, reading in zip(pieces, _read(pieces, catalog)):
            if not reading.problem:
                target = catalog.get(_choose_pass(piece, catalog), ANY)
                _store(piece, reading.entries, folder / target, tally)
            elif rest := _salvage(piece, reading.problem, tally):
                again.append(rest)
        pieces = again
    for piece in pieces:
        _skip(tally, f"the rest of {piece.place}: too many of its functions cannot be read")
    return tally
