"""Fetches a report from a file, standard input or GitHub."""

import os
import re

from loopfuzz import limits
from loopfuzz.errors import UserError
from loopfuzz.files import read_bounded, refuse_binary
from loopfuzz.reports.markup import to_passages
from loopfuzz.reports.passage import Passage, printable

_BYTECODE_MAGIC = b"ML\xefR"
_BYTECODE_SECONDS = 60
_ENCODED_MAIL = re.compile(
    rb"(?:From .*\n)?(?:[\w-]++:.*\n|[ \t]++\S.*\n)*?"
    rb"Content-(?:Type:\s*multipart/|Transfer-Encoding:\s*(?:quoted-printable|base64))", re.I)


def read_passages(source: str) -> list[Passage]:
    if re.match(r"https?://|(www\.)?github\.com/", source, re.I) and not os.path.exists(source):
        from loopfuzz.reports.github import fetch_issue
        texts = fetch_issue(source, limits.FILE_BYTES)
    else:
        texts = _decode(source, read_bounded(source))
    return [passage for label, text in texts
            for passage in to_passages(label, text, source.endswith(".mlir"))]


def _decode(source: str, data: bytes) -> list[tuple[str, str]]:
    """The texts in a file, each with its label."""
    if data.startswith(_BYTECODE_MAGIC):
        return [("decoded bytecode", _print_bytecode(source, data))]
    refuse_binary(source, data)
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
