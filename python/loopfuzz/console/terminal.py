"""Stands between every command and its standard output and error."""

import io
import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO, cast

# Control characters but for tabs and the ends of lines, and bytes of a path that are not UTF-8.
UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\udc80-\udcff]|\r(?!\n)")


def printable(text: str, prefix: str = "\\x") -> str:
    """Spells each byte of an unprintable character in hexadecimal, after the prefix."""
    return UNPRINTABLE.sub(lambda match: "".join(
        f"{prefix}{byte:02X}" for byte in match[0].encode(errors="surrogateescape")), text)


def as_command(words: Iterable[object]) -> str:
    """A shell command that still works once it is printed."""
    return " ".join(
        "$'" + printable(re.sub(r"[\\']", r"\\\g<0>", word)) + "'" if UNPRINTABLE.search(word)
        else shlex.quote(word) for word in map(str, words))


class _Guarded(io.TextIOBase):
    """Writes only printable text. Once its reader has gone, it drops the text in silence."""

    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python would try the buffered text again at its exit, and complain.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self.fileno())
            if not isinstance(error, BrokenPipeError):
                raise

    def write(self, text: str) -> int:
        with self._writing():
            self.unguarded.write(printable(text))
        return len(text)

    def flush(self) -> None:
        with self._writing():
            self.unguarded.flush()

    def fileno(self) -> int:
        return self.unguarded.fileno()

    def isatty(self) -> bool:
        return self.unguarded.isatty()


def unguarded(stream: TextIO) -> TextIO:
    """For what draws on the terminal itself."""
    return getattr(stream, "unguarded", stream)


@contextmanager
def guarded() -> Iterator[None]:
    def guard(stream: TextIO | None) -> TextIO:
        # Python has no stream for a descriptor that was closed when it started.
        stream = stream or open(os.devnull, "w")
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True, errors="backslashreplace")
        return cast(TextIO, _Guarded(stream))

    with redirect_stdout(guard(sys.stdout)), redirect_stderr(guard(sys.stderr)):
        yield
