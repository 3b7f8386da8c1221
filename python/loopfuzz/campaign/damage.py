"""What a kill, a full disk or a newer MLIR does to a campaign's folder, found and named."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from loopfuzz import limits
from loopfuzz.campaign.samples import SAMPLE_NAME
from loopfuzz.cases import case_tool
from loopfuzz.console.status import say
from loopfuzz.corpus.entries import list_entries
from loopfuzz.errors import UserError
from loopfuzz.files import unused_path

# Room for what the targets write in one turn, and for the summary.
_MIN_FREE_BYTES, _MIN_FREE_FILES = 1 << 20, 256
_MAX_NAMED = 10

_FINDING_NAME = r".+-[0-9a-f]{8}\.mlir"
_PARTIAL_FILES = {"": r"\.summary\.json", "findings": rf"\.{_FINDING_NAME}",
                  "tests": rf"\.({_FINDING_NAME}|lit\.cfg\.py)", "samples": rf"\.?{SAMPLE_NAME}"}


def require_room(folder: Path) -> None:
    """libFuzzer takes no notice of a failed write, so fuzzing has to stop before there is one."""
    disk = os.statvfs(folder)
    # A file system that keeps no such count gives a total of 0.
    if (disk.f_blocks and disk.f_bavail * disk.f_frsize < _MIN_FREE_BYTES
            or disk.f_files and disk.f_favail < _MIN_FREE_FILES):
        raise UserError(f"no space left on the disk of {folder}: fuzzing needs "
                        f"{_MIN_FREE_BYTES >> 20} MiB and {_MIN_FREE_FILES} files to spare. "
                        "Make room, and the same command resumes the campaign")


def sweep_partial_files(folder: Path) -> None:
    """A kill leaves one behind of a file that was not yet renamed into its place."""
    for place, name in _PARTIAL_FILES.items():
        for path in (folder / place).glob("*.partial"):
            if re.fullmatch(rf"{name}\.\d+\.partial", path.name):
                path.unlink(missing_ok=True)


def set_aside(path: Path, folder: Path, problem: str) -> None:
    kept = unused_path(folder / "logs" / f"damaged-{path.name}")
    kept.parent.mkdir(exist_ok=True)
    path.replace(kept)
    say(f"Moved {path} to {kept}: {problem}")


def _is_torn(entry: Path) -> bool:
    """libFuzzer writes an entry in place, under the SHA-1 of what it should hold."""
    if not re.fullmatch("[0-9a-f]{40}", entry.name) or entry.stat().st_size > limits.ENTRY_BYTES:
        return False
    data = entry.read_bytes()
    # One that somebody has edited still ends as a case does.
    return hashlib.sha1(data).hexdigest() != entry.name and not data.rstrip().endswith(b"#-}")


def inspect_corpus(folder: Path, own: Iterable[Path], seeds: Iterable[Path]) -> None:
    """Moves torn entries out of the campaign's own corpus, and names those that do not parse."""
    entries = [entry for source in seeds for entry in list_entries(source)]
    for entry in [entry for source in own for entry in list_entries(source)]:
        if _is_torn(entry):
            set_aside(entry, folder, "it is truncated, as by a kill or a full disk")
        else:
            entries.append(entry)
    unreadable = [(entry, reading.problem)
                  for entry, reading in zip(entries, case_tool.read_entries(entries))
                  if reading.problem]
    for entry, problem in unreadable[:_MAX_NAMED]:
        say(f"Skipping the corpus entry {entry}: {problem}")
    if len(unreadable) > _MAX_NAMED:
        say(f"Skipping {len(unreadable) - _MAX_NAMED} more entries that cannot be read")
