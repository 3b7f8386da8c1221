"""Reading files within the limit, and writing them without losing anything."""

import itertools
import os
import sys
from pathlib import Path

from loopfuzz import limits
from loopfuzz.errors import UserError


def name_of(source: str) -> str:
    return "standard input" if source == "-" else source


def is_pipe(source: str) -> bool:
    """Whether it can be read only once."""
    return source == "-" or (os.path.exists(source) and not os.path.isfile(source))


def read_bounded(source: str, limit: int = limits.FILE_BYTES) -> bytes:
    """A user's file, or standard input for "-"."""
    try:
        with sys.stdin.buffer if source == "-" else open(source, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"cannot read {name_of(source)}: {error.strerror}") from error
    if len(data) > limit:
        raise UserError(f"{name_of(source)} is larger than the limit of "
                        f"{limit >> 20} MiB: keep only the part that matters")
    return data


def refuse_binary(source: str, data: bytes) -> None:
    if b"\0" in data:
        raise UserError(f"{name_of(source)} is binary or UTF-16 (byte {data.index(0)} is zero): "
                        "give UTF-8 text")


def unused_path(path: Path) -> Path:
    """The path itself, or else the first free one with a number before its suffix."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(free for free in itertools.chain([path], numbered) if not os.path.lexists(free))


def write_whole(path: Path, content: str | bytes) -> None:
    """No reader, and no kill, ever meets half of the file."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if path.is_char_device() or path.is_fifo() or path.is_symlink():
        path.write_bytes(data)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def refuse_to_overwrite(source: str, destination: Path) -> None:
    """`source` is what the user gave as input: a path, "-" or a URL."""
    if destination.is_dir():
        raise UserError(f"{destination} is a folder: name a file to write")
    source = "/dev/stdin" if source == "-" else source
    if destination.is_file() and os.path.exists(source) and destination.samefile(source):
        raise UserError(f"{destination} is the input, which is never overwritten: name another")
