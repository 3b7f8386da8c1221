"""loopfuzz corpus add: takes the user's own IR as material for the mutators."""

import hashlib
import re
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from loopfuzz import cases, options
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole

# What libFuzzer reads of an entry; see fuzzers/engine/LibFuzzer.cpp.
_MAX_BYTES = 65536


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_subparsers(required=True, metavar="ACTION").add_parser(
        "add", help="add .mlir files and folders")
    add.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    options.add_corpus(add)


def _split(sources: list[Path]) -> Iterator[tuple[str, str]]:
    """Yields the place and the text of each piece of IR."""
    for source in sources:
        for path in sorted(source.rglob("*.mlir")) if source.is_dir() else [source]:
            line = 1
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            for piece in re.split(r"^// -----.*$", text, flags=re.M):
                if re.search(r"^\s*[^/\s]", piece, re.M):
                    yield f"{path}:{line}", piece.strip() + "\n"
                line += piece.count("\n")


def run(arguments: Namespace) -> int:
    catalog = cases.catalog()
    pieces = list(_split(arguments.sources))
    added = present = 0
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{number}.mlir") for number in range(len(pieces))]
        for file, (_, text) in zip(files, pieces):
            file.write_text(text[:_MAX_BYTES], encoding="utf-8")
        # A pass that does next to nothing tells whether the IR can be read.
        readings = cases.check_files(files, "strip-debuginfo", quick=True)
        for (place, text), reading in zip(pieces, readings):
            too_large = len(text.encode()) > _MAX_BYTES
            if too_large or reading.kind == "bad-input":
                reason = f"larger than {_MAX_BYTES} bytes" if too_large else reading.detail
                print(f"Skipping {place}: {reason.splitlines()[0]}", file=sys.stderr)
                continue
            pipeline = "".join(re.findall(r"pipeline:(.*)", text)[-1:])
            targets = [catalog[word] for word in re.findall(r"[\w-]+", pipeline) if word in catalog]
            name = hashlib.sha256(text.encode()).hexdigest()[:16]
            entry = arguments.corpus / (targets[-1] if targets else "any") / f"{name}.mlir"
            if entry.exists():
                present += 1
            else:
                write_whole(entry, text)
                added += 1
    if added + present == 0:
        raise UserError("found no IR to add")
    print(f"Added {added} entries to {arguments.corpus}; {present} were there already, and "
          f"{len(pieces) - added - present} were skipped")
    return 0
