"""Writing files without losing anything."""

import os
from pathlib import Path

from loopfuzz.errors import UserError


def write_whole(path: Path, text: str) -> None:
    """No reader, and no kill, ever meets half of the file."""
    if path.is_char_device() or path.is_fifo() or path.is_symlink():
        path.write_text(text, encoding="utf-8")
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_text(text, encoding="utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def refuse_to_overwrite(source: str, destination: Path) -> None:
    """`source` is what the user gave as input: a path, "-" or a URL."""
    if destination.is_dir():
        raise UserError(f"{destination} is a folder: name a file to write")
    source = "/dev/stdin" if source == "-" else source
    if destination.is_file() and os.path.exists(source) and destination.samefile(source):
        raise UserError(f"{destination} is the input, which is never overwritten: name another")
