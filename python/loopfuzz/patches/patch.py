"""Applies a patch to the source that was built, in memory."""

import re
import subprocess
import tempfile
from pathlib import Path, PurePosixPath

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.errors import UserError
from loopfuzz.files import read_bounded, refuse_binary
from loopfuzz.patches import mails
from loopfuzz.patches.change import (NEEDS_NO_BUILD, PASSES, TESTS, Change, Edit, on_disk,
                                     read_source, write_source)
from loopfuzz.patches.diffs import FileDiff, split_by_file

_MAX_PATCH_BYTES = 8 << 20
_TWO_TOOLS = "compare two tools with --opt and --base-opt"
_CODE = re.compile(r".*(\.(cpp|h|td|inc|def|cmake)|/CMakeLists\.txt)")
# Whatever folders stand above these, the first that fits gives the path in the tree.
_ROOTS = [re.compile(rf"(?:.*?/)??({root}/.*)") for root in (
    "mlir/(?:lib|include)", "mlir/(?:test|unittests|docs|examples|benchmark|utils)")]


class _DoesNotApply(UserError):
    pass


def _path_in_tree(name: str) -> str:
    path = PurePosixPath(name)
    rooted = next(filter(None, (root.fullmatch(str(path)) for root in _ROOTS)), None)
    has_prefix = path.parts[1:] and path.parts[0] not in ("mlir", "passes")
    parts = PurePosixPath(rooted[1]).parts if rooted else path.parts[bool(has_prefix):]
    if (path.is_absolute() and not rooted) or ".." in parts or not parts or not name.isprintable():
        raise UserError(f"the patch names {name!r}, which is outside the tree: make it with "
                        "`git diff` in llvm-project")
    if parts[0] == "passes":
        return "/".join(("loopfuzz", *parts))
    inside_mlir = parts[0] in ("lib", "include", "test", "docs")
    return "/".join(("mlir", *parts) if inside_mlir else parts)


def _apply(path: str, text: str, hunks: str) -> str:
    """`patch` is told the file, so no name in the hunks can lead it elsewhere."""
    with tempfile.TemporaryDirectory() as scratch:
        write_source(Path(scratch, "old"), text)
        write_source(Path(scratch, "hunks"), f"--- old\n+++ old\n{hunks}")
        result = subprocess.run(
            ["patch", "--unified", "--force", "--fuzz=0", "--output=new", "old", "hunks"],
            cwd=scratch, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True, errors="replace")
        if result.returncode != 0:
            cause = re.search(r"Hunk .* FAILED.*|\*\*\*\* .*", result.stdout)
            raise _DoesNotApply(f"{path}: {cause[0] if cause else result.stdout}")
        return read_source(Path(scratch, "new")) or ""


class _Tree:
    """The source, with the files of a patch applied one after the other."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self.texts: dict[str, str | None] = {}
        self.unapplied_tests: set[str] = set()
        self.ignored: set[str] = set()

    def _read(self, path: str) -> str | None:
        return self.texts.get(path, read_source(on_disk(self.source, path)))

    def _edit(self, diff: FileDiff, old: str | None, new: str | None) -> None:
        path = new or old or ""
        is_moved = "rename to" in diff.headers or "copy to" in diff.headers
        # `diff -u` may be given a backup, or an edited copy, under any name.
        if old and new and not is_moved:
            old = new = path = new if self._read(new) is not None else old
        text = self._read(old) if old else ""
        if diff.is_binary:
            raise _DoesNotApply(f"{path}: the diff is binary")
        if text is None and not diff.hunks.startswith("@@ -0,0 "):
            raise _DoesNotApply(f"{path}: there is no such file")
        if diff.hunks.startswith("@@ -0,0 ") and self._read(path):
            raise _DoesNotApply(f"{path}: the file exists already")
        if diff.hunks:
            text = _apply(path, text or "", diff.hunks) or None
        if old and "rename to" in diff.headers:
            self.texts[old] = None
        self.texts[path] = text if new else None

    def apply(self, diff: FileDiff) -> None:
        old, new = (name and _path_in_tree(name) for name in (diff.old, diff.new))
        paths = [path for path in (old, new) if path]
        # Code that is not where the patch says may be a source under a misleading folder.
        misplaced = [path for path in paths[:1] if _CODE.fullmatch(path) and (
            not path.startswith("mlir/") or (old and self._read(path) is None))]
        if misplaced or not all(map(NEEDS_NO_BUILD.fullmatch, paths)):
            self._apply_to_code(diff, old, new)
        elif any(path.startswith(TESTS) for path in paths):
            try:
                self._edit(diff, old, new)
            except _DoesNotApply:
                self.unapplied_tests.update(paths)
        else:
            self.ignored.update(paths)

    def _apply_to_code(self, diff: FileDiff, old: str | None, new: str | None) -> None:
        path = old or new or ""
        is_link = any(re.search(r"\b1[26]0000$", value) for value in diff.headers.values())
        if is_link or diff.is_binary or diff.headers.keys() & {"rename to", "copy to"}:
            raise UserError(f"the patch renames, copies, links or replaces {path}, and loopfuzz "
                            f"cannot rebuild that: {_TWO_TOOLS}")
        if not any(name and name.startswith(("mlir/", PASSES)) for name in (old, new)):
            raise UserError(f"{path} is outside MLIR, and loopfuzz cannot rebuild it: {_TWO_TOOLS}")
        try:
            self._edit(diff, old, new)
        except _DoesNotApply as error:
            raise UserError(f"the patch does not apply to {error}\nRebase it on MLIR "
                            f"{mlir_of().version}, or build loopfuzz against the tree that it is "
                            "for (docs/building.md).") from None


def read_patch_file(file: str) -> bytes:
    data = read_bounded(file, _MAX_PATCH_BYTES)
    refuse_binary(file, data)
    return data


def apply_patch(patch: bytes, source: Path) -> Change:
    tree = _Tree(source)
    for diff in split_by_file(mails.decode(patch)):
        tree.apply(diff)
    change = Change.of([Edit(path, read_source(on_disk(source, path)), text)
                        for path, text in tree.texts.items() if path not in tree.unapplied_tests])
    change.unapplied_tests = tree.unapplied_tests
    if tree.ignored:
        change.notes.append(f"Neither built nor run: {', '.join(sorted(tree.ignored))}.")
    return change
