"""What a command says while it works."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from loopfuzz.console import terminal

_SECONDS_BETWEEN_PLAIN_LINES = 5


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def status_line(stream: TextIO) -> Iterator[Callable[[str], None]]:
    """Redrawn in place on a terminal, and a plain line now and then elsewhere."""
    if stream.isatty():
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        # Rich puts streams of its own in place of the guarded ones.
        with Live(console=Console(file=terminal.unguarded(stream))) as live, terminal.guarded():
            yield lambda text: live.update(Text(terminal.printable(text)))
        return

    unprinted, due = "", 0.0

    def show(text: str) -> None:
        nonlocal unprinted, due
        unprinted = text.replace("\n", "; ")
        if time.monotonic() >= due:
            print(unprinted, file=stream, flush=True)
            unprinted, due = "", time.monotonic() + _SECONDS_BETWEEN_PLAIN_LINES

    try:
        yield show
    finally:
        if unprinted:
            print(unprinted, file=stream, flush=True)
