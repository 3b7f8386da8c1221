"""Fetches a report from a file, standard input or GitHub."""

import os
import re
import sys
from typing import BinaryIO

from loopfuzz.errors import UserError
from loopfuzz.reports.markup import to_passages
from loopfuzz.reports.passage import Passage, printable

MAX_BYTES = 32 << 20
_BYTECODE_MAGIC = b"ML\xefR"
_BYTECODE_SECONDS = 60
_ENCODED_MAIL = re.compile(
    rb"(?:From .*\n)?(?:[\w-]++:.*\n|[ \t]++\S.*\n)*?"
    rb"Content-(?:Type:\s*multipart/|Transfer-Encoding:\s*(?:quoted-printable|base64))", re.I)


def read_passages(source: str) -> list[Passage]:
    if re.match(r"https?://|(www\.)?github\.com/", source, re.I) and not os.path.exists(source):
        from loopfuzz.reports.github import fetch_issue
        texts = fetch_issue(source, MAX_BYTES)
    else:
        texts = _decode(source, _read_bytes(source))
    return [passage for label, text in texts
            for passage in to_passages(label, text, source.endswith(".mlir"))]


def _read_bytes(source: str) -> bytes:
    try:
        if source == "-":
            return _read_bounded("standard input", sys.stdin.buffer)
        with open(source, "rb") as file:
            _check_size(source, os.fstat(file.fileno()).st_size)
            return _read_bounded(source, file)
    except OSError as error:
        raise UserError(f"cannot read {source}: {error.strerror}") from error


def _read_bounded(name: str, stream: BinaryIO) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    _check_size(name, len(data))
    return data


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MiB: "
                        "keep only the IR and the command")


def _decode(source: str, data: bytes) -> list[tuple[str, str]]:
    """The texts in a file, each with its label."""
    if data.startswith(_BYTECODE_MAGIC):
        return [("decoded bytecode", _print_bytecode(source, data))]
    if b"\0" in data:
        raise UserError(f"{source} is binary (byte {data.index(0)} is zero): "
                        "give UTF-8 text or MLIR bytecode")
    data = data.removeprefix(b"\xef\xbb\xbf")
    if _ENCODED_MAIL.match(data, 0, 1 << 16):
        return _decode_mail(data)
    return [("", data.decode(errors="replace"))]


def _decode_mail(data: bytes) -> list[tuple[str, str]]:
    import email
    parts = [part.get_payload(decode=True) for part in email.message_from_bytes(data).walk()]
    bodies = [part for part in parts if isinstance(part, bytes) and b"\0" not in part]
    return [(f"decoded mail part {number}", body.decode("utf-8-sig", errors="replace"))
            for number, body in enumerate(bodies, 1)]


def _print_bytecode(source: str, data: bytes) -> str:
    """Without --run-reproducer, mlir-opt prints an embedded pipeline and does not run it."""
    import subprocess

    from loopfuzz.tools import llvm_tool
    try:
        result = subprocess.run([llvm_tool("mlir-opt"), "--allow-unregistered-dialect"],
                                input=data, capture_output=True, timeout=_BYTECODE_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise UserError(f"mlir-opt took over {_BYTECODE_SECONDS} s to read {source}") from error
    if result.returncode:
        cause = result.stderr.decode(errors="replace").partition("\n")[0]
        raise UserError(f"mlir-opt cannot read the bytecode in {source}: {printable(cause, 300)}")
    return result.stdout.decode(errors="replace")
