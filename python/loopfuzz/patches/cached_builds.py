"""Keeps the builds of the patches that were used last, so that no patch is compiled twice."""

import fcntl
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from loopfuzz.builds.compilation import PROGRAM
from loopfuzz.builds.mlir import source_tree
from loopfuzz.cases.case_tool import Build
from loopfuzz.console.status import say
from loopfuzz.errors import UserError
from loopfuzz.patches.change import Edit
from loopfuzz.patches.patch import apply_patch
from loopfuzz.patches.rebuild import Rebuild
from loopfuzz.tools import CACHE, built, cache_key

# Each takes 200 MB.
_MAX_KEPT = 4


def _compile(edits: list[Edit], folder: Path, jobs: int) -> None:
    """The program comes last, so a folder that has it is whole."""
    # A killed command may have left a part.
    shutil.rmtree(folder, ignore_errors=True)
    try:
        rebuild = Rebuild(edits, folder / "scratch", jobs)
        say(f"Rebuilding {', '.join(rebuild.units)}")
        program = rebuild.build_program()
        original = built(PROGRAM)
        for name in original.parent.glob("loopfuzz-*"):
            if name != original and name.samefile(original):
                (folder / name.name).symlink_to(PROGRAM)
        program.rename(folder / PROGRAM)
    finally:
        is_whole = (folder / PROGRAM).exists()
        shutil.rmtree(folder / "scratch" if is_whole else folder, ignore_errors=True)


def _mark_as_used(folder: Path) -> None:
    # Never closed, so that the lock lasts as long as the command.
    fcntl.flock(os.open(folder / ".lock", os.O_RDWR | os.O_CREAT, 0o666), fcntl.LOCK_SH)
    os.utime(folder)


def remove_oldest(builds: Path) -> None:
    """Spares those that a command is using."""
    folders = [folder for folder in builds.glob("*/") if re.fullmatch("[0-9a-f]{16}", folder.name)]
    for folder in sorted(folders, key=os.path.getmtime)[:-_MAX_KEPT]:
        with (folder / ".lock").open("a") as lock, suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder)


def build_with(patch: bytes, jobs: int) -> Build:
    """The built-in passes with the patch applied."""
    change = apply_patch(patch, source_tree())
    if not change.edits:
        raise UserError("the patch changes no code, only comments, spacing, tests or docs at most")
    original = built(PROGRAM).resolve()
    builds = CACHE.absolute() / "patched"
    folder = builds / cache_key(original, original.stat().st_mtime_ns,
                                sorted((edit.path, edit.new) for edit in change.edits))
    builds.mkdir(parents=True, exist_ok=True)
    with (builds / ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / PROGRAM).exists():
            _compile(change.edits, folder, jobs)
        _mark_as_used(folder)
        remove_oldest(builds)
    say(f"patched:   {folder / 'loopfuzz-opt'}")
    return Build(folder)
