"""A corpus: a folder of entries for each target, and the choice among entries by coverage."""

import hashlib
import os
import re
import subprocess
import tempfile
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from loopfuzz import limits
from loopfuzz.cases import case_tool
from loopfuzz.console.status import say
from loopfuzz.errors import UserError, describe_failure
from loopfuzz.files import write_whole
from loopfuzz.tools import built

# The folder of entries that seed every target.
ANY = "any"
_END_OF_CASE = re.compile(rb"mlir_reproducer: \{.*#-\}\s*\Z", re.S)


def locate(folder: Path) -> Path:
    """The corpus of a campaign's folder, or else the folder itself."""
    return folder / "corpus" if (folder / "summary.json").exists() else folder


def list_entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file()
                  and not any(part.startswith(".") for part in path.relative_to(folder).parts))


def read_entries(folder: Path) -> dict[Path, bytes]:
    """Leaves out the files that are too large to be entries."""
    entries = {}
    for path in list_entries(folder):
        # A target that runs alone replaces entries with smaller ones.
        with suppress(FileNotFoundError):
            if path.stat().st_size <= limits.ENTRY_BYTES:
                entries[path] = path.read_bytes()
            else:
                say(f"Skipping {path}: it is larger than the limit of {limits.ENTRY_BYTES} bytes")
    return entries


def _name_for(entry: bytes) -> str:
    return f"{hashlib.sha256(entry).hexdigest()[:16]}.mlir"


def _is_own(path: Path, entry: bytes) -> bool:
    """Whether loopfuzz or libFuzzer named the file, or it is a bare case as `generate` writes."""
    return not path.is_symlink() and (
        path.name in (_name_for(entry), hashlib.sha1(entry).hexdigest())
        or path.suffix == ".mlir" and b"RUN:" not in entry and bool(_END_OF_CASE.search(entry)))


def store(folder: Path, text: str) -> bool:
    """Returns whether the entry is new."""
    entry = folder / _name_for(text.encode())
    if os.path.lexists(entry):
        return False
    write_whole(entry, text)
    return True


def _lay_out(folder: Path, entries: Iterable[bytes]) -> None:
    folder.mkdir()
    for number, entry in enumerate(entries):
        (folder / str(number)).write_bytes(entry)


def _select(target: str, present: Collection[bytes], offered: Collection[bytes],
            edges_only: bool = False) -> set[bytes]:
    """Those offered that add coverage, and those that libFuzzer could not measure.

    libFuzzer works on copies, so nothing that happens to it can harm a corpus.
    """
    if not offered:
        return set()
    # A set cover is smaller than the plain merge's choice, but its time grows much faster.
    method = ["-set_cover_merge=1", "-use_counters=0"] if edges_only else ["-merge=1"]
    with tempfile.TemporaryDirectory() as scratch:
        chosen, choices, control = map(Path(scratch).joinpath, ["chosen", "choices", "control"])
        _lay_out(chosen, present)
        _lay_out(choices, offered)
        # libFuzzer runs itself again through a shell, and quotes nothing: give it plain names.
        program = f"loopfuzz-{target}"
        Path(scratch, program).symlink_to(built(program))
        merge = subprocess.run(
            [f"./{program}", *method, f"-merge_control_file={control.name}", "-timeout=0",
             "-rss_limit_mb=0", chosen.name, choices.name], cwd=scratch,
            stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        # The control file has two counts, the paths, and an FT line for each path that ran.
        record = control.read_text() if control.exists() else ""
        paths = record.split("\n")[2:]
        measured = {Path(scratch, paths[int(number)]).read_bytes()
                    for number in re.findall(r"^FT (\d+)", record, re.M)}
        if merge.returncode or (not measured and any(offered)):
            raise UserError("could not measure coverage: " + describe_failure(
                f"the target {target}", merge.returncode, merge.stderr))
        picked = set(read_entries(chosen).values())
    return {entry for entry in offered if entry in picked or entry not in measured}


def merge(corpus: Path, sources: Iterable[Path], target: str) -> str:
    """Adds the entries that reach something new, and says what it did."""
    present = set(read_entries(corpus / target).values())
    offered = {entry for source in sources for entry in read_entries(source / target).values()
               if entry and entry not in present}
    chosen = offered if target == ANY else _select(target, present, offered)
    added = sum(store(corpus / target, entry.decode(errors="replace")) for entry in chosen)
    return f"{target}: added {added} of {len(offered)} new entries to {len(present)}"


def prune(corpus: Path, target: str, edges_only: bool) -> str:
    """Removes the entries that reach nothing of their own, and says what it did."""
    files = read_entries(corpus / target)
    linked = {path.resolve() for path in files if path.is_symlink()}
    entries = {path: entry for path, entry in files.items()
               if _is_own(path, entry) and path.resolve() not in linked}
    chosen = _select(target, [], set(entries.values()), edges_only)
    one_path_of = {entry: path for path, entry in reversed(entries.items())}
    redundant = [path for entry, path in one_path_of.items() if entry not in chosen]
    # An entry that fails, say with a newer MLIR, is worth more than its coverage.
    outcomes = case_tool.check_files(redundant, quick=True)
    failing = [path for path, outcome in zip(redundant, outcomes) if outcome.is_finding]
    kept = {one_path_of[entry] for entry in chosen}.union(failing)
    for path in entries.keys() - kept:
        path.unlink(missing_ok=True)
    return "\n".join([f"{target}: kept {len(kept)} of {len(entries)} entries",
                      *(f"  kept because it fails: {path}" for path in failing),
                      *(f"  left alone, since loopfuzz did not write it: {path}"
                        for path, entry in files.items() if not _is_own(path, entry))])
