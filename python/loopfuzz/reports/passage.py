"""A stretch of a report, as plain lines that remember where they stood."""

from collections.abc import Sequence
from dataclasses import dataclass

# Every kind of edge of a code block becomes a line of just this.
FENCE = "```"


@dataclass(frozen=True, eq=False)
class Passage:
    """A whole file, a comment, a part of a mail, or one file of a patch."""

    # Empty where line numbers alone are enough.
    label: str
    lines: list[str]
    numbers: Sequence[int]
    # An MLIR file: all of it is IR, whatever it looks like.
    is_ir: bool = False
    # For a file of a patch, the indices of the lines that the patch adds or removes.
    changed: frozenset[int] | None = None

    @property
    def is_prose(self) -> bool:
        return not self.is_ir and self.changed is None

    def place(self, first: int, last: int | None = None) -> str:
        """Names a line or a range, given by index, for people."""
        start, end = self.numbers[first], self.numbers[first if last is None else last]
        lines = f"line {start}" if start == end else f"lines {start}-{end}"
        return f"{self.label}, {lines}" if self.label else lines


def printable(text: str, limit: int = 100) -> str:
    """A report's words, made fit to quote in a message: short, with no control characters."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:limit])
    return shown + "..." * (len(text) > limit)
